"""A match, downloaded as CSV."""

from .web import fetch


async def test_a_match_downloads_with_a_byte_order_mark_and_has_a_page(server):
    bot = await server.bot()
    for line in ("name -Zoë", "race rounds 1", "start"):
        await bot.ask(line)
    server.world.clock.advance(3)
    match_id = (await bot.ask("end"))["room"]["match"]
    answer = await fetch(server, f"/m/{match_id.lower()}.csv")
    assert answer.body == "\ufeffplace,name,points,round 1\r\n1,'-Zoë,0,0\r\n".encode()
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert f'filename="{match_id}.csv"' in answer.headers["Content-Disposition"]
    assert (await fetch(server, f"/m/{match_id}")).body == (await fetch(server, "/")).body


async def test_an_unknown_match_is_not_found(server):
    for unknown in ("33X46779", "", "%00%ff'"):
        assert (await fetch(server, f"/m/{unknown}.csv")).status == 404
