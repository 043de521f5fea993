"""The page's scripts on the JSON form of a game: all of it is shown, and edits lose nothing."""

import json
import random

from damcore import Board
from damcore.pdn import Game, format_game, parse_games
from tests.web.test_study_requests import RICH

ODD = """1. 32-28 (1. 32-28 18-23) (1. 31-27 (1. 31-26) 19-23) (1. 31-27 18-22) ({only words})
19-23 (1... 19-23 {again} 2. 28x19) (1... 19-23 /FEN "W:W31:B1"/ 2. 31-26) *"""

# Opens, annotates and extends each game, takes that back by hand, saves it, and exports all.
ROUND_TRIP = """async games => {
    const { newStudy, Study } = await import("/js/analysis/study.js");
    const { allSaved } = await import("/js/games/kept.js");
    const { ask } = await import("/js/lib/server.js");
    const texts = [];
    for (const game of games) {
        const { kept } = await newStudy({ game });
        const study = new Study(kept);
        study.goTo(study.tree.root.onwards().at(-1));
        const [step] = (await ask("draughts/position", study.asked())).legal;
        if (step && !study.current.children.length) study.play(step), study.remove();
        kept.list();
        await allSaved();
        const { entry } = await ask("games/open", { kind: "study", id: kept.id });
        texts.push((await ask("draughts/export", { study: entry.content })).pdn);
    }
    return texts;
}"""


def test_odd_shapes_come_back_whole(open_tab):
    games = [*parse_games(RICH), *parse_games(ODD)]
    texts = open_tab("rules").page.evaluate(ROUND_TRIP, [game.to_json() for game in games])
    assert texts == list(map(format_game, games))


# Each place in turn is promoted, and removed, in a copy of the game. Tells what went wrong.
EDITS = """async game => {
    const { newStudy } = await import("/js/analysis/study.js");
    const { Tree } = await import("/js/draughts/tree.js");
    const { steps } = (await newStudy({ game })).kept.memory.drawing;
    const way = (place) => place.path().map(({ step }) => step.text ?? step.fen).join(" ");
    const ways = (places) => [...new Set(places.map(way))].sort().join();
    const comments = (game) => JSON.stringify(game).match(/note \\d+/g)?.sort().join();
    const [faults, edited] = [[], []];
    for (let index = 1; index < new Tree(game, steps).places.length; index++) {
        let tree = new Tree(structuredClone(game), steps);
        let place = tree.places[index];
        const firsts = place.path().filter((each) => each.startsVariation);
        if (firsts.every(({ node, parent }) => node || parent.node)) {
            const [before, wanted] = [ways(tree.places), way(place)];
            const found = tree.promote(firsts, place);
            const isMain = found.line === tree.game.lines[0] && way(found) === wanted;
            const isWhole = ways(tree.places) === before && comments(tree.game) === comments(game);
            if (!isMain || !isWhole) faults.push(`promoting ${wanted}`);
            edited.push(tree.game);
        }
        tree = new Tree(structuredClone(game), steps);
        place = tree.places[index];
        const rest = ways(tree.places.filter((each) => !each.path().includes(place)));
        const found = tree.remove(place);
        if (ways(tree.places) !== rest || way(found) !== way(place.parent)) {
            faults.push(`removing ${way(place)}`);
        }
        edited.push(tree.game);
    }
    return { faults, edited: JSON.stringify(edited) };
}"""


def random_tree(seed):
    chance, game = random.Random(seed), Game.from_board(Board())
    nodes = game.add_line("32-28")
    for count in range(30):
        after = chance.choice(nodes[-8:])
        nodes.append(game.add_move(chance.choice(game.board(after).legal_moves), after))
        nodes[-1].add_comment(f"note {count}")
    return game


def test_promoting_and_removing_touch_nothing_else(open_tab):
    tab = open_tab("rules")
    for game in [*parse_games(RICH), *parse_games(ODD), *map(random_tree, range(3))]:
        found = tab.page.evaluate(EDITS, game.to_json())
        assert found["faults"] == []
        for record in json.loads(found["edited"]):
            [again] = parse_games(text := format_game(Game.from_json(record)))
            assert format_game(again) == text
