"""Rooms full of players in JSON mode."""

from server.play.language.notation import cell_names


async def room_of(world, opening, *names):
    """The host first. A name of None is a guest."""
    bots = [await world.bot(name) for name in names]
    code = (await bots[0].ask(opening))["room"]["code"]
    for bot in bots[1:]:
        assert (await bot.ask(f"join {code.lower()}"))["ok"]
    for bot in bots:
        bot.events()
    return code, *bots


async def racing(world, *names, opening="race expert"):
    code, host, *others = await room_of(world, opening, *names)
    await host.ask("start")
    world.clock.advance(3)
    return code, host, *others


async def room(bot):
    return (await bot.ask("look"))["room"]


async def places(bot):
    return await players(bot, "place")


async def players(bot, field):
    return {player["name"]: player[field] for player in (await room(bot))["players"]}


async def results(bot):
    return {result["name"]: result["place"] for result in (await room(bot))["results"]}


async def error(bot, line):
    return (await bot.ask(line)).get("error")


async def with_ticket(bot):
    bot.key = (await bot.ask("ticket"))["ticket"]
    return bot


async def back(world, player):
    """The same player, on a new connection."""
    bot = await world.bot()
    assert (await bot.ask(f"login {player.key}"))["ok"]
    bot.key = player.key
    return bot


async def lose(racer):
    return await racer.send(racer.mines()[0])


async def open_one(racer):
    """Exactly one cell, so that it cannot win by luck."""
    grid, field = racer.game.level.grid, racer.game.field
    return await racer.send(cell_names(grid, field.safe & ~field.zeros & ~racer.game.opened)[0])
