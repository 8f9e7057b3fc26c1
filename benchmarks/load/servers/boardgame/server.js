// The least dice game that takes the benchmark's taps: node server.js HOST PORT FOLDER
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const BOXES = 13;
const newTurn = () => ({ dice: [], held: [], rollsLeft: 3 });

const dice = {
  name: "dice",
  // Otherwise every state of a turn is kept, stored and copied with each move.
  disableUndo: true,
  setup: ({ ctx }) => ({ ...newTurn(), cards: ctx.playOrder.map(() => ({})) }),
  moves: {
    roll({ G, random }, held) {
      if (!G.rollsLeft) return INVALID_MOVE;
      G.dice = random.D6(5).map((face, position) => (held.includes(position) ? G.dice[position] : face));
      G.held = held;
      G.rollsLeft -= 1;
    },
    hold({ G }, held) {
      if (!G.dice.length) return INVALID_MOVE;
      G.held = held;
    },
    score({ G, playerID, events }, box) {
      if (!G.dice.length || box in G.cards[playerID]) return INVALID_MOVE;
      G.cards[playerID][box] = G.dice.reduce((sum, face) => sum + face);
      Object.assign(G, newTurn());
      events.endTurn();
    },
  },
  endIf: ({ G }) => G.cards.every((card) => Object.keys(card).length === BOXES),
};

const [host, port, dir] = process.argv.slice(2);
// `port` is handed to Node's `listen`, which takes the address to bind in this form.
Server({ games: [dice], db: new FlatFile({ dir }), origins: false }).run({ port: { host, port: Number(port) } });
