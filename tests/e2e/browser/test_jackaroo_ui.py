"""The stage alone, shown positions from seeded games, so that the rare turns are sure to come up."""

import json
from functools import cache
from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import expect

from parlour_engine.testing import InMemoryGame
from parlour_jackaroo.game import Jackaroo
from tests.e2e.browser import positions
from tests.e2e.browser.jackaroo_page import JackarooPage

pytestmark = pytest.mark.asyncio(loop_scope="session")

NAMES = ["<img src=x>", "ليلى", "cy", "di"]
KINDS = {"standard", "base_exit", "swap", "kill_path", "force_discard", "split", "burn", "attacked"}

MOUNT = """async ([json, readOnly]) => {
    const {createGameUi} = await import('/static/games/jackaroo/js/game-ui.js');
    const room = document.getElementById('room');
    room.replaceChildren();
    room.style.width = '100%';
    window.sent = [];
    window.stage = await createGameUi(room, {send: readOnly ? null : async turn => sent.push(turn)});
    stage.draw(JSON.parse(json), []);
}"""

# Tries every card, every ring and target on the board, and every button that ends a turn.
TRY_EVERYTHING = """async () => {
    const click = selector => document.querySelector(selector)
        .dispatchEvent(new MouseEvent('click', {bubbles: true}));
    const offered = name => [...document.querySelectorAll(`[data-${name}]`)]
        .map(each => `[data-${name}="${each.dataset[name]}"]`);
    async function after(clicks) {
        while (document.querySelector('.jackaroo[aria-busy=true]')) await null;
        while (document.querySelector('[data-step=back]')) click('[data-step=back]');
        const before = sent.length;
        clicks.forEach(click);
        return sent.length === before;
    }
    async function explore(clicks) {
        if (!await after(clicks)) return;
        const endings = offered('step').filter(step => /attack|burn|discard/.test(step));
        for (const marble of offered('movable')) {
            await after([...clicks, marble]);
            for (const target of offered('target')) await explore([...clicks, marble, target]);
        }
        for (const ending of endings) await after([...clicks, ending]);
    }
    for (const card of offered('card')) await explore([card]);
    return sent;
}"""

# The holes on which a marble's animation sets it down.
HOLES_VISITED = """marble => {
    const holes = [...document.querySelectorAll('[data-cell] .hole')];
    const frames = document.querySelector(`[data-marble=${marble}]`).getAnimations()
        .flatMap(animation => animation.effect.getKeyframes());
    const under = ({e, f}) => holes.find(
        hole => Math.hypot(hole.cx.baseVal.value - e, hole.cy.baseVal.value - f) < 0.01);
    const visited = frames.map(frame => under(new DOMMatrix(frame.transform))?.parentNode.dataset.cell);
    return [...new Set(visited.filter(Boolean))];
}"""


@cache
def turns_of(ruleset):
    """(snapshot, turn, events, next snapshot) for the opening of one seeded game for four."""
    game, random = InMemoryGame(Jackaroo()).create(NAMES[0], ruleset=ruleset, playerCount=4), Random(1)
    for name in NAMES[1:]:
        game.join(name)
    turns = []
    while len(turns) < 150:
        seat, version = game.state.turn.seat, len(game.records)
        snapshot = game.snapshot(seat)
        turn = random.choice([each for each in snapshot["legal"] if "moves" in each] or snapshot["legal"])
        game.command(NAMES[seat], **turn)
        turns.append((snapshot, turn, game.events(seat, version), game.snapshot(seat)))
    return turns


def kinds_in(snapshot):
    if snapshot["view"]["pendingAttackerIndex"] is not None:
        return {"attacked"}
    plays = [turn.get("moves", [{"type": "burn"}]) for turn in snapshot["legal"]]
    return {"split" if len(moves) == 2 else moves[0]["type"] for moves in plays}


def offering(kind, ruleset="quick"):
    return next(snapshot for snapshot, *_ in turns_of(ruleset) if kind in kinds_in(snapshot))


def spelled(turns):
    return sorted(json.dumps(turn, sort_keys=True) for turn in turns)


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def loaded_page(new_page, stack):
    page = await new_page(stack)
    await page.goto("/jackaroo")
    yield page
    await page.context.close()


@pytest.fixture
def page(loaded_page):
    """The tests share one page, since each mounts a stage of its own."""
    yield loaded_page
    errors, loaded_page.errors[:] = loaded_page.errors[:], []
    assert errors == []


async def staged(page, snapshot, read_only=False, motion="reduce"):
    await page.emulate_media(reduced_motion=motion)
    await page.evaluate(MOUNT, [json.dumps(snapshot), read_only])
    return JackarooPage(page)


@pytest.mark.parametrize("ruleset", ["quick", "classic"])
async def test_the_board_offers_every_legal_turn_and_no_other(page, ruleset):
    untried = set(KINDS)
    while untried:
        kind = max(untried)
        snapshot = offering(kind, ruleset)
        untried -= kinds_in(snapshot)
        await staged(page, snapshot)
        assert spelled(await page.evaluate(TRY_EVERYTHING)) == spelled(snapshot["legal"]), kind


async def test_a_seven_is_split_from_the_keyboard_and_survives_an_unrelated_update(page):
    snapshot = offering("split")
    seven = next(turn["cardId"] for turn in snapshot["legal"] if len(turn.get("moves", [])) == 2)
    player = await staged(page, snapshot)
    before = await player.marbles()

    async def play_shortest_leg():
        if await page.locator("[data-step=marble]").count():
            await page.locator("[data-step=marble]").first.press("Enter")
        await page.locator("[data-step=target]").first.press("Enter")

    await page.locator(f"[data-card={seven}]").press("Enter")
    await play_shortest_leg()
    assert await player.marbles() != before
    await page.keyboard.press("Escape")
    assert await player.marbles() == before

    await play_shortest_leg()
    await player.button("Cancel").focus()
    await page.evaluate("snapshot => stage.draw(snapshot, [])", snapshot)
    await expect(player.button("Cancel")).to_be_focused()
    await expect(player.prompt).to_contain_text("more to go")
    await play_shortest_leg()
    [turn] = await page.evaluate("sent")
    assert turn in snapshot["legal"]
    assert len(turn["moves"]) == 2


@pytest.mark.parametrize(("steps", "motion"), [(6, "no-preference"), (-4, "no-preference"), (6, "reduce")])
async def test_a_marble_visits_each_hole_on_its_way_unless_motion_is_reduced(page, steps, motion):
    def walks():
        for before, turn, events, after in turns_of("classic"):
            [move, *others] = turn.get("moves", [{}])
            if not others and move.get("stepsUsed") == abs(steps) and "node" in move["targetPosition"]:
                yield before, move["marbleId"], events, after

    before, marble, events, after = next(walks())
    player = await staged(page, before, motion=motion)
    visited = await player.page.evaluate(
        f"([after, events, marble]) => (stage.draw(after, events), ({HOLES_VISITED})(marble))",
        [after, events, marble],
    )
    origin = int(before["view"]["marbles"][marble]["position"].removeprefix("node_"))
    way = [f"node_{cell % 76}" for cell in range(origin, origin + steps, steps // abs(steps))]
    assert visited == ([] if motion == "reduce" else [*way, after["view"]["marbles"][marble]["position"]])
    await player.shows(after)


async def test_a_spectator_is_shown_no_hand(page):
    player = await staged(page, turns_of("quick")[0][0] | {"seat": None, "legal": []})
    await expect(player.plate("red")).to_be_visible()
    await expect(player.page.locator(".hand")).to_be_hidden()


async def test_a_replay_offers_no_move_goes_backwards_and_keeps_names_as_text(page):
    early, late = turns_of("quick")[0][0], turns_of("quick")[-1][0]
    player = await staged(page, late, read_only=True)
    await player.page.evaluate("snapshot => stage.draw(snapshot, [])", early)
    await player.shows(early)
    await player.cards.first.click(force=True)
    await expect(player.page.locator("[data-step], [data-movable]")).to_have_count(0)
    await expect(player.plate("red")).to_contain_text(NAMES[0].title())


REASONS = """async snapshots => {
    const {whyNoMove} = await import('/static/games/jackaroo/js/no-move.js');
    return JSON.parse(snapshots).flatMap(({view, seat, legal}) => view.players[seat].hand
        .filter(({id}) => !legal.some(({type, cardId}) => type === 'PLAY' && cardId === id))
        .map(card => whyNoMove(view, seat, card)));
}"""


@pytest.mark.parametrize("ruleset", ["quick", "classic"])
async def test_every_card_with_no_move_has_a_reason(page, ruleset):
    turns = [each for each, *_ in turns_of(ruleset) if each["view"]["pendingAttackerIndex"] is None]
    reasons = set(await page.evaluate(REASONS, json.dumps(turns)))
    assert len(reasons) > 1
    assert [reason for reason in reasons if reason.endswith("as .")] == []


@pytest.mark.parametrize(
    ("ruleset", "rank", "places", "reason"),
    [
        ("quick", "3", {}, "no marble in play. An ace, a 2 or a king"),
        ("quick", "9", {"red_m_0": "node_50"}, "the lane takes an exact count"),
        ("quick", "J", {"red_m_0": "home_red_1"}, "needs a marble of yours on the ring"),
        ("quick", "J", {"red_m_0": "node_5", "blue_m_0": "node_13"}, "not on a safe hole"),
        ("classic", "6", {"red_m_0": "node_15", "blue_m_0": "node_19"}, "a marble on its own start"),
        ("classic", "6", {"red_m_0": "node_5", "blue_m_0": "node_7", "blue_m_1": "node_8"}, "a blockade"),
        ("classic", "4", {"red_m_0": "home_red_2"}, "no marble comes back out of the lane"),
        ("classic", "2", {"red_m_0": "home_red_2", "red_m_1": "home_red_3"}, "no marble jumps another"),
    ],
)
async def test_a_card_with_no_move_says_why(page, ruleset, rank, places, reason):
    in_base = dict.fromkeys(positions.jackaroo().state.marbles, "BASE")
    player = await staged(page, positions.jackaroo([rank], ruleset, marbles=in_base | places).snapshot(0))
    await player.cards.click()
    await expect(player.prompt).to_contain_text(reason)


async def test_a_long_absence_is_not_animated_move_by_move(page):
    count = """async count => (await import('/static/games/jackaroo/js/movements.js'))
        .movementsOf(Array(count).fill({type: 'MarbleMoved', data: {}})).length"""
    assert [await page.evaluate(count, missed) for missed in (8, 9)] == [8, 0]
