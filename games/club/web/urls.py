from django.urls import path

import games.web.urls  # noqa: F401  (registers the <code:…> converter)
from games.club.nights import attendance, tables
from games.club.web import clubs, console, nights, results, roster, sockets

urlpatterns = [
    path("clubs/", clubs.start, name="clubs"),
    path("clubs/key/", clubs.use_key, name="clubs-key"),
    path("check/", clubs.phone_check, name="check"),
    path("c/<code:code>/", clubs.home, name="club"),
    path("c/<code:code>/change/", clubs.change, name="club-change"),
    path("c/<code:code>/check/", clubs.network, name="club-check"),
    path("c/<code:code>/roster/", roster.add, name="club-roster"),
    path("c/<code:code>/roster.csv", results.roster_csv, name="club-roster-csv"),
    path("c/<code:code>/members/<int:member_id>/", clubs.member, name="club-member"),
    path("c/<code:code>/nights/", clubs.open_night, name="club-nights"),
    path("c/<code:code>/season/", results.season_page, name="club-season"),
    path("c/<code:code>/season.csv", results.season_csv, name="club-season-csv"),
    path("n/<code:code>/", nights.live_page, {"view": "pupil"}, name="night"),
    path("n/<code:code>/host/", nights.live_page, {"view": "host"}, name="night-host"),
    path("n/<code:code>/screen/", nights.live_page, {"view": "screen"}, name="night-screen"),
    path("n/<code:code>/update.json", nights.poll, {"view": "pupil"}, name="night-poll"),
    path("n/<code:code>/host/update.json", nights.poll, {"view": "host"}, name="night-host-poll"),
    path(
        "n/<code:code>/screen/update.json",
        nights.poll,
        {"view": "screen"},
        name="night-screen-poll",
    ),
    path("n/<code:code>/state.json", nights.state_json),
    path("n/<code:code>/join/", nights.join, name="night-join"),
    path(
        "n/<code:code>/leave/",
        nights.pupil_action,
        {"action": attendance.leave},
        name="night-leave",
    ),
    path("n/<code:code>/sit/", nights.pupil_action, {"action": tables.seat_late}, name="night-sit"),
    path("n/<code:code>/rounds/", console.start_round, name="night-rounds"),
    path("n/<code:code>/change/", console.change, name="night-change"),
    path("n/<code:code>/delete/", console.delete, name="night-delete"),
    path("n/<code:code>/results/", results.night_results, name="night-results"),
    path("n/<code:code>/results.csv", results.night_csv, name="night-results-csv"),
    path("n/<code:code>/awards/", results.night_awards, name="night-awards"),
    path("n/<code:code>/dice/", results.night_dice, name="night-dice"),
]

socket_routes = {
    "ws/n/<code:code>/": sockets.PupilSocket,
    "ws/n/<code:code>/host/": sockets.ConsoleSocket,
    "ws/n/<code:code>/screen/": sockets.ProjectorSocket,
    "ws/check/": sockets.CheckSocket,
}
