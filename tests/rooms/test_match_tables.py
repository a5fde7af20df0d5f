"""Tables, leagues and CSV, against a naive scorer that follows seeded matches from the outside."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from .helpers import lose, open_one


@dataclass(eq=False)
class Pupil:
    bot: object
    name: str | None  # None for a guest.
    seated: bool = False
    kicked: bool = False
    erased: bool = False


@dataclass
class NaiveMatch:
    earlier: list  # The matches of its league, or an empty list.
    rounds: list  # Each maps a racer to their points.
    omitted: set
    named: set  # Those who had a name while the match could still change.
    id: str | None = None

    def totals(self):
        racers = {pupil for points in self.rounds for pupil in points} - self.omitted
        return {pupil: sum(points.get(pupil, 0) for points in self.rounds) for pupil in racers}

    def league(self):
        totals = {}
        for match in (*self.earlier, self):
            for pupil, points in match.totals().items():
                if pupil in match.named and not pupil.erased:
                    totals[pupil] = totals.get(pupil, 0) + points
        return totals

    def shown_name(self, pupil):
        return pupil.name if pupil in self.named and not pupil.erased else "guest"


def place(points, everyone):
    return 1 + sum(other > points for other in everyone.values())


def unnumbered(name):
    return "guest" if name.startswith("guest") else name


def cell(value):
    return "" if value is None else f"'{value}" if str(value).startswith("-") else str(value)


class Term:
    """A teacher who runs matches, and the pupils who come and go."""

    def __init__(self, world, teacher, seed):
        self.world, self.teacher, self.random = world, teacher, Random(seed)
        self.pupils, self.matches, self.seen = [], [], Counter()
        self.names = (f"{prefix}{number}" for number in count() for prefix in ("Zoë", "-dash", "小明"))

    @property
    def seated(self):
        return [pupil for pupil in self.pupils if pupil.seated]

    async def must(self, bot, line):
        reply = await bot.ask(line)
        assert reply["ok"], (line, reply["text"])
        return reply

    async def join(self, pupil):
        await self.must(pupil.bot, f"join {self.teacher.room.code}")
        pupil.seated = True

    async def newcomer(self):
        name = next(self.names) if self.random.random() < 0.75 else None
        self.pupils.append(Pupil(await self.world.bot(name), name))
        await self.join(self.pupils[-1])

    async def upset(self):
        """Make one random thing happen to the class."""
        pupil = self.random.choice(self.seated)
        kind = self.random.choice(["leave", "return", "newcomer", "kick", "name", "forget"])
        away = [each for each in self.pupils if not (each.seated or each.kicked or each.erased)]
        if kind == "newcomer" or len(self.seated) < 4:
            await self.newcomer()
        elif kind == "return" and away:
            await self.join(self.random.choice(away))
        elif kind == "leave":
            await self.must(pupil.bot, "leave")
            pupil.seated = False
        elif kind == "kick":
            await self.must(self.teacher, f"kick {(await pupil.bot.ask('look'))['room']['you']}")
            pupil.seated, pupil.kicked = False, True
            self.matches[-1].omitted.add(pupil)
        elif kind == "name":
            command, pupil.name = "rename" if pupil.name else "name", next(self.names)
            await self.must(pupil.bot, f"{command} {pupil.name}")
            kind = command
        elif kind == "forget" and (named := [each for each in self.pupils if each.name and not each.erased]):
            pupil = self.random.choice(named)
            await self.must(pupil.bot, f"forget {pupil.name}")
            pupil.seated, pupil.erased = False, True
        self.seen[kind] += 1
        self.matches[-1].named |= {each for each in self.pupils if each.name}

    async def play_round(self, line):
        await self.must(self.teacher, line)
        self.world.clock.advance(3)
        racers = self.random.sample(self.seated, len(self.seated))
        scores = {}  # The higher the better.
        for pupil in racers[1:]:  # One racer stays in play, so that only `end` ends the round.
            style = self.random.choice([lose, open_one, open_one, None, "clear", "clear"])
            if style == "clear":
                await pupil.bot.clear()
            elif style:
                await style(pupil.bot)
            scores[pupil] = 1000 - len(scores) if pupil.bot.run.won else pupil.bot.game.opened.bit_count()
        scores[racers[0]] = racers[0].bot.game.opened.bit_count()
        await self.upset()
        if self.teacher.room.round.is_under_way:
            await self.must(self.teacher, "end")
        points = {p: sum(other < own for other in scores.values()) + (own > 900) for p, own in scores.items()}
        self.matches[-1].rounds.append(points)
        self.matches[-1].id = (await self.teacher.ask("look"))["room"]["match"]

    async def play_match(self):
        last = self.matches[-1] if self.matches else None
        rounds = self.random.randint(1, 3)
        if last and self.random.random() < 0.5:  # The room's next match is in a league only if the last was.
            earlier, line = [*last.earlier, last] if last.earlier else [], f"start rounds {rounds}"
        else:
            earlier, line = [*last.earlier, last] if last else [], "start"
            await self.must(self.teacher, f"race rounds {rounds}" + (f" after {last.id}" if last else ""))
            await self.must(self.teacher, "watch")
            for pupil in self.pupils:
                if pupil.seated:
                    await self.must(pupil.bot, "leave")
                pupil.seated = pupil.kicked = False
                if not pupil.erased and self.random.random() < 0.8:
                    await self.join(pupil)
        while len(self.seated) < 5:
            await self.newcomer()
        self.matches.append(NaiveMatch(earlier, [], set(), {each for each in self.pupils if each.name}))
        for number in range(rounds):
            if number:
                await self.upset()
                await self.check(self.matches[-1])
            await self.play_round("start" if number else line)
            await self.check(self.matches[-1])
        podium = self.teacher.room.shared_view().podium
        assert sorted(each.points for each in podium) == sorted(self.matches[-1].totals().values())

    async def check(self, match):
        reply = await self.must(self.teacher, f"results {match.id} csv")
        table, totals, league = reply["match"]["table"], match.totals(), match.league()
        rows = {
            pupil: (
                place(points, totals),
                match.shown_name(pupil),
                points,
                *(r.get(pupil) for r in match.rounds),
            )
            for pupil, points in totals.items()
        }
        assert Counter(
            (r["place"], unnumbered(r["name"]), r["points"], *r["rounds"]) for r in table
        ) == Counter(rows.values())
        assert [row["place"] for row in table] == sorted(row[0] for row in rows.values())
        assert len({row["name"] for row in table}) == len(table)
        self.seen["tie"] += len({row["place"] for row in table}) < len(table)

        header = ["place", "name", "points", *(f"round {n + 1}" for n in range(len(match.rounds)))]
        lines = [header, *([row["place"], row["name"], row["points"], *row["rounds"]] for row in table)]
        if match.earlier:
            standings = sorted(
                (place(n, league), each.name.casefold(), each.name, n) for each, n in league.items()
            )
            assert reply["match"]["league"] == [
                {"place": p, "name": name, "points": n} for p, _, name, n in standings
            ]
            by_name = {each.name: points for each, points in league.items()}
            lines = [[*header, "league"], *([*line, by_name.get(line[1])] for line in lines[1:])]
            present = {row["name"] for row in table}
            blanks = [None] * (1 + len(match.rounds))
            lines += [[None, name, *blanks, n] for _, _, name, n in standings if name not in present]
            self.seen["absent"] += len(lines) > len(table) + 1
        else:
            assert reply["match"]["league"] is None
        assert reply["csv"] == "".join(",".join(map(cell, line)) + "\r\n" for line in lines)


@pytest.mark.parametrize("seed", range(4))
async def test_tables_leagues_and_csv_agree_with_a_naive_scorer(make_world, seed):
    world = make_world(seed=seed)
    term = Term(world, await world.bot("Teacher"), seed)
    for _ in range(14):
        await term.play_match()
    for match in term.matches:  # Later renames and erasures reach the earlier matches too.
        await term.check(match)
    assert set(+term.seen) >= {"tie", "absent", "leave", "newcomer", "kick", "rename", "forget"}
