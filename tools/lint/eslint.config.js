import globals from "globals";
import { missingGlobals, missingProperties, missingStatics } from "./browsers.js";

const message = "The oldest browsers in tools/lint/package.json lack it.";

export default [
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "no-undef": "error",
      "no-unused-vars": "error",
      "no-restricted-globals": ["error", ...[...new Set(missingGlobals)].map((name) => ({ name, message }))],
      "no-restricted-properties": [
        "error",
        ...missingProperties.map((property) => ({ property, message })),
        ...missingStatics.filter(({ property }) => !missingProperties.includes(property)).map((name) => ({ ...name, message })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message },
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message },
        { selector: ":matches(Literal[value=/:(has|focus-visible)\\b/], TemplateElement[value.raw=/:(has|focus-visible)\\b/])", message },
      ],
    },
  },
];
