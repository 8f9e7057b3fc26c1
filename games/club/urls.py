from django.urls import path

import games.urls  # noqa: F401  (registers the <code:…> converter)
from games.club import consumers, joining, rounds
from games.club.views import clubs, nights, results

urlpatterns = [
    path("clubs/", clubs.start),
    path("clubs/key/", clubs.use_key),
    path("check/", clubs.phone_check),
    path("c/<code:code>/", clubs.home),
    path("c/<code:code>/change/", clubs.change),
    path("c/<code:code>/check/", clubs.network),
    path("c/<code:code>/roster/", clubs.add_roster),
    path("c/<code:code>/roster.csv", results.roster_csv),
    path("c/<code:code>/members/<int:member_id>/", clubs.member),
    path("c/<code:code>/nights/", clubs.open_night),
    path("c/<code:code>/season/", results.season_page),
    path("c/<code:code>/season.csv", results.season_csv),
    path("n/<code:code>/", nights.live_page, {"view": "pupil"}),
    path("n/<code:code>/host/", nights.live_page, {"view": "host"}),
    path("n/<code:code>/screen/", nights.live_page, {"view": "screen"}),
    path("n/<code:code>/update.json", nights.poll, {"view": "pupil"}),
    path("n/<code:code>/host/update.json", nights.poll, {"view": "host"}),
    path("n/<code:code>/screen/update.json", nights.poll, {"view": "screen"}),
    path("n/<code:code>/state.json", nights.state_json),
    path("n/<code:code>/join/", nights.join),
    path("n/<code:code>/leave/", nights.pupil_action, {"action": joining.leave}),
    path("n/<code:code>/sit/", nights.pupil_action, {"action": rounds.seat_late}),
    path("n/<code:code>/rounds/", nights.start_round),
    path("n/<code:code>/change/", nights.host_action),
    path("n/<code:code>/delete/", nights.delete),
    path("n/<code:code>/results/", results.night_results),
    path("n/<code:code>/results.csv", results.night_csv),
    path("n/<code:code>/awards/", results.night_awards),
    path("n/<code:code>/dice/", results.night_dice),
]

sockets = {
    "ws/n/<code:code>/": consumers.PupilSocket,
    "ws/n/<code:code>/host/": consumers.ConsoleSocket,
    "ws/n/<code:code>/screen/": consumers.ProjectorSocket,
    "ws/check/": consumers.CheckSocket,
}
