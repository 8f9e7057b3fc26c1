"""What the window says. Each has both languages, since it is needed when nothing else loads."""

STARTING = """\
Yahtzee käivitub...
Yahtzee is starting..."""

RUNNING = """\
Yahtzee töötab. Jäta see aken lahti: selle sulgemine peatab mängud.
Yahtzee is running. Leave this window open: closing it stops the games."""

ALREADY_RUNNING = """\
Yahtzee juba töötab. Avan selle lehe.
Yahtzee is already running. Opening its page."""

LINK = """\
Kui leht ei avanenud, kopeeri see ühekordne aadress brauserisse:
If no page opened, copy this one-time address into a browser:
{link}"""

NO_BROWSER = """\
Brauserit ei õnnestunud avada. Kasuta ülal olevat aadressi.
No browser could be opened. Use the address above."""

STOPPED = """\
Yahtzee on suletud. Kõik mängud on alles.
Yahtzee has stopped. All games are saved."""

NO_FOLDER = """\
Andmete kausta ei saa kirjutada. Vaata, kas kettal on ruumi, või küsi abi IT-toelt.
The data folder cannot be written to. See that the disk has space, or ask your IT support."""

NO_PORT = """\
See arvuti ei luba Yahtzeel võrku kasutada. Küsi abi IT-toelt.
This computer does not let Yahtzee use the network. Ask your IT support."""

NOT_ANSWERING = """\
Yahtzee on teises aknas lahti, kuid ei vasta. Sulge see aken ja käivita uuesti.
Yahtzee is open in another window, but does not answer. Close that window and start again."""

IN_USE = """\
Neid mänge kasutab juba teine server (yahtzee serve). Peata see ja käivita uuesti.
Another server (yahtzee serve) is using these games. Stop it and start again."""

NEWER = """\
Need mängud on salvestanud uuem Yahtzee. Käivita uuem versioon. Midagi ei muudetud.
These games were saved by a newer Yahtzee. Start the newer version. Nothing was changed."""

DAMAGED = """\
Mängude fail on rikutud.
The file that holds the games is damaged."""

OFFER_REPAIR = """\
Vajuta Enter, et jätkata uusimast varukoopiast (kui seda pole, siis tühjalt lehelt).
Rikutud fail jääb alles. Kui sa ei soovi midagi muuta, sulge see aken.
Press Enter to carry on from the newest backup (or afresh, if there is none).
The damaged file is kept. To change nothing, close this window."""

FAILED = """\
Yahtzee ei saa töötada. Käivita see uuesti. Kui see ei aita, näita seda akent IT-toele.
Yahtzee cannot run. Start it again. If that does not help, show this window to your IT support."""


class Trouble(Exception):
    """One of the above, and then any details for whoever is asked to help."""

    def __init__(self, *paragraphs: object) -> None:
        super().__init__("\n\n".join(map(str, paragraphs)))


def say(text: str) -> None:
    print(f"{text}\n")
