export default {
  "play.here": ["Play on", "Uitspelen"],
  "study.clear": ["Clear", "Wissen"],
  "study.clear.title": ["Clear the analysis board?", "Het analysebord wissen?"],
  "study.clear.text": [
    "It goes back to the start position. Export first what you want to keep.",
    "Het gaat terug naar de beginstand. Exporteer eerst wat je wilt bewaren.",
  ],

  evaluation: ["White's chances", "Kansen van wit"],
  engine: ["Engine", "Motor"],
  "engine.off": ["Switched off", "Uitgeschakeld"],
  "engine.starting": ["Searching", "Aan het zoeken"],
  "engine.effort": [
    "Depth {depth} · {positions} positions",
    "Diepte {depth} · {positions} standen",
  ],
  "engine.wins": ["{side} wins in {moves}", "{side} wint in {moves}"],
  "engine.winsWithin": ["{side} wins in at most {moves}", "{side} wint in hoogstens {moves}"],
  "engine.tableDraw": ["A draw, by the endgame tables", "Remise volgens de eindspeltabellen"],
  "engine.deeper": ["Deeper", "Dieper"],

  import: ["Import", "Importeren"],
  "import.title": ["Open a position or a game", "Een stand of partij openen"],
  "import.help": [
    "Paste a FEN or PDN, or choose a file.",
    "Plak een FEN of PDN, of kies een bestand.",
  ],
  "import.file": ["File", "Bestand"],
  "import.open": ["Open", "Openen"],
  "import.failed": ["This cannot be read: {problem}", "Dit is niet te lezen: {problem}"],
  "import.large": ["it is larger than 1 MB", "het is groter dan 1 MB"],
  "import.empty": ["there is no position or game in it", "er staat geen stand of partij in"],
  "import.choose": ["Choose one of {count} games:", "Kies een van de {count} partijen:"],
  "import.first": [
    "There are more games; these are the first {count}:",
    "Er zijn meer partijen; dit zijn de eerste {count}:",
  ],
  "import.game": ["Game", "Partij"],
  "import.cut": [
    "This game is set up anew part-way; the board shows it up to there.",
    "Deze partij wordt halverwege opnieuw opgezet; het bord toont haar tot daar.",
  ],

  export: ["Export", "Exporteren"],
  "export.fen": ["This position (FEN)", "Deze stand (FEN)"],
  "export.pdn": ["The game (PDN)", "De partij (PDN)"],
  "export.copy": ["Copy", "Kopiëren"],
  "export.copied": ["Copied", "Gekopieerd"],
  "export.save": ["Save as PDN", "Opslaan als PDN"],

  editor: ["Set up", "Opzetten"],
  "editor.title": ["Set up a position", "Een stand opzetten"],
  "editor.help": [
    "Click a square to place or remove a piece, or drag one.",
    "Klik op een veld om een stuk te plaatsen of weg te halen, of sleep er een.",
  ],
  "editor.brush": ["Piece", "Stuk"],
  "editor.eraser": ["remove", "weghalen"],
  "editor.turn": ["To move", "Aan zet"],
  "editor.clear": ["Empty board", "Leeg bord"],
  "editor.start": ["Start position", "Beginstand"],
  "editor.empty": ["Place at least one piece.", "Zet minstens één stuk op het bord."],
  "editor.uncrowned": [
    "A man on its far row would be a king.",
    "Een schijf op de damlijn zou een dam zijn.",
  ],
};
