"""Places on the lists of best times."""

from contextlib import closing
from random import Random

from server.play.persistence.data import Player
from server.play.persistence.player_state import PlayerState
from server.store import erasing, games, players, schema, scores

from .files import sql, win


def add_player(database, number):
    player = Player(number, f"p{number}")
    players.claim_name(database, player, player.name, player.name.encode(), PlayerState())
    return player


def test_every_place_is_that_of_a_sorted_list():
    random, best = Random(1), {}
    with closing(schema.connect_and_migrate(schema.IN_MEMORY, 0)) as database:
        everyone = [add_player(database, number) for number in range(120)]
        for ended in range(400):
            player = random.choice(everyone)
            seconds = random.choice(
                [1, 64, 4096, round(random.uniform(1, 1.1), 2), 3 ** random.uniform(0, 12)]
            )
            games.add_result(database, player, win(seconds, ended // 9))
            games.add_result(database, player, win(2, ranking="expert"))
            best[player] = min(best.get(player, (seconds, ended // 9)), (seconds, ended // 9))
        for player in random.sample(list(best), 10):
            erasing.erase_and_bar_name(database, player.name)
            del best[player]
        ranked = sorted(best, key=lambda player: (*best[player], player.id))
        for place, player in enumerate(ranked, 1):
            listed = scores.read_leaderboard(database, "beginner", 20, player)
            assert [(score.place, score.name) for score in listed if score.name == player.name] == [
                (place, player.name)
            ]


def test_the_last_place_takes_no_more_work_among_ten_times_as_many(data):
    def steps_for_last_of(count):
        sql(data, "DELETE FROM bests")
        with closing(schema.connect_and_migrate(str(data), 0)) as database:
            database.execute(
                """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :count)
                INSERT INTO bests (player, ranking, seconds, bbbv, ended)
                SELECT i, 'beginner', 5 + 95.0 * i / :count, 1, 0 FROM n""",
                {"count": count},
            )
            steps = []
            database.set_progress_handler(lambda: steps.append(1), 1)
            assert scores.find_best_score(database, "beginner", Player(count, "last")).place == count
        return len(steps)

    assert steps_for_last_of(5000) < 1.5 * steps_for_last_of(500)


def test_the_places_of_a_version_1_file_are_counted(data):
    sql(
        data,
        "INSERT INTO bests VALUES (1, 'expert', 29, 1, 0), (2, 'expert', 3, 1, 0), (3, 'expert', 31, 1, 0)",
    )
    with closing(schema.connect_and_migrate(str(data), 0)) as database:
        assert scores.find_best_score(database, "expert", players.find_by_name(database, "ann")).place == 3
