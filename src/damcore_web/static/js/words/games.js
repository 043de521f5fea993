export default {
  games: ["My games", "Mijn partijen"],
  "kind.game": ["Game", "Partij"],
  "kind.study": ["Study", "Studie"],
  "kind.klaverjas": ["Card match", "Kaartpartij"],
  "kind.klaberjass": ["Card match", "Kaartpartij"],
  "games.klaverjas": ["Klaverjas", "Klaverjas"],
  "games.klaberjass": ["Klaberjass", "Klaberjass"],
  "games.move": ["{moves} move", "{moves} zet"],
  "games.moves": ["{moves} moves", "{moves} zetten"],
  "games.over": ["finished", "afgelopen"],
  "games.copy": ["{name} (copy)", "{name} (kopie)"],
  "games.none": [
    "Everything that you play or study will be here.",
    "Alles wat je speelt of bestudeert, komt hier te staan.",
  ],
  "games.search": ["Search", "Zoeken"],
  "games.unfound": ["Nothing has these words.", "Niets bevat deze woorden."],
  "games.export": ["Export all as PDN", "Alles exporteren als PDN"],
  "games.rename": ["Rename", "Naam wijzigen"],
  "games.name": ["Name", "Naam"],
  "games.renamed": ["The name has been changed.", "De naam is gewijzigd."],
  "games.delete": ["Delete", "Verwijderen"],
  "games.deleted": ["“{name}” has been deleted.", "‘{name}’ is verwijderd."],
  "games.bin": ["Deleted in the last {days} days", "Verwijderd in de laatste {days} dagen"],
  "games.restore": ["Restore", "Terugzetten"],
  "games.folder": ["Kept in {folder}", "Bewaard in {folder}"],
  "games.stays": [
    "What you were playing stays in My games.",
    "Wat je speelde, blijft in Mijn partijen staan.",
  ],
  "games.another": ["Start a new one", "Een nieuwe beginnen"],
  "games.copied": [
    "This was also changed in another tab. Both versions are in My games; yours is the copy.",
    "Dit is ook in een ander tabblad gewijzigd. Beide versies staan in Mijn partijen; die van hier is de kopie.",
  ],
  "games.refused": [
    "The last change could not be saved. Undo it, or export your work.",
    "De laatste wijziging is niet bewaard. Maak haar ongedaan, of exporteer je werk.",
  ],
  undo: ["Undo", "Herstel"],

  "trouble.missing": [
    "What you had open is not in {path}. It comes back when you start “damcore play” with the --games folder of last time.",
    "Wat je open had, staat niet in {path}. Het komt terug als je ‘damcore play’ start met de --games-map van de vorige keer.",
  ],
  "trouble.damaged": [
    "{path} is damaged, or from a newer damcore. It is left as it is.",
    "{path} is beschadigd, of van een nieuwere damcore. Het blijft zoals het is.",
  ],
  "trouble.busy": [
    "{path} is in use by another program.",
    "{path} is in gebruik bij een ander programma.",
  ],
  "trouble.unwritable": [
    "Nothing can be saved in {path}. Start “damcore play” with --games and another folder.",
    "In {path} kan niets worden bewaard. Start ‘damcore play’ met --games en een andere map.",
  ],
};
