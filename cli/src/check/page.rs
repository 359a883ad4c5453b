//! A report as one page, which needs no other file.

use hunch::World;
use hunch_check::words::{NO_GOAL, interval, percent};
use hunch_check::{Odds, Report};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::film::film;
use super::map::{Map, point};
use super::text;

/// The CSS class of each shade, with the most that it stands for and its name in the key.
type Scale = [(&'static str, f32, &'static str); 6];

const WATCHED: Scale = [
    ("shade-0", 0.0, "never"),
    ("shade-1", 0.03, "up to 3%"),
    ("shade-2", 0.1, "10%"),
    ("shade-3", 0.25, "25%"),
    ("shade-4", 0.5, "50%"),
    ("shade-5", 1.0, "100%"),
];
const ESCAPES: Scale = [
    ("shade-5", 0.15, "up to 15%"),
    ("shade-4", 0.3, "30%"),
    ("shade-3", 0.5, "50%"),
    ("shade-2", 0.7, "70%"),
    ("shade-1", 0.85, "85%"),
    ("shade-0", 1.0, "100%"),
];

fn shade(scale: &Scale, value: f32) -> &'static str {
    scale.iter().find(|it| value <= it.1).unwrap_or(&scale[5]).0
}

fn key(scale: &Scale) -> Markup {
    html! { p.key { @for (class, _, name) in scale { span { i class=(class) {} (name) } } } }
}

fn headline(report: &Report) -> Markup {
    html! {
        @if report.is_sound() {
            p.verdict.sound { "✓ No mistakes" @if !report.routes.is_empty() { ", and it can be played unseen" } }
        } @else {
            p.verdict { "✗ It has " (text::faults(report)) }
        }
        div.tiles {
            p { b { (percent(report.watched_share)) } "of the time a place is watched" }
            p { b { (percent(report.crouching_watched_share)) } "for someone who crouches" }
            p { b { (percent(report.never_watched_share)) } "of the floor is never watched" }
            p { b { (percent(report.escape_odds)) } "get away after being seen" }
        }
    }
}

fn mistakes(map: &Map, report: &Report) -> Markup {
    let draw = |storey| {
        html! {
            use href={ "#floor-" (storey) } {}
            (map.landmarks(storey))
            @for (number, it) in (1..).zip(&report.mistakes) {
                (map.symbol(storey, it.position, "mistake", &format!("{number}"), &it.text))
            }
        }
    };
    html! {
        h2 { "Mistakes" }
        ol { @for it in &report.mistakes { li { (it.text) " " small { (text::place(it.position)) } } } }
        (map.pictures(draw))
    }
}

/// The guards where they begin, with lines that join their stops.
fn guards(map: &Map, world: &World, storey: usize) -> Markup {
    html! {
        @for (number, guard) in (1..).zip(world.inspect().guards()) {
            @let stops = world.inspect().stops(guard.id).unwrap_or_default();
            path.patrol d=(map.line(storey, stops.iter().chain(stops.first()).map(|it| it.position))) {}
            (map.symbol(storey, guard.position, "guard", &format!("{number}"), &format!("Guard {number}")))
        }
    }
}

fn watching(map: &Map, world: &World, report: &Report) -> Markup {
    let draw = |storey| {
        html! {
            @for (stance, name) in ["standing", "crouching"].into_iter().enumerate() {
                @let share = |node: u32| report.nodes[node as usize].map_or(0.0, |it| it[stance]);
                g class={ "when-" (name) } { (map.floor(storey, |node| shade(&WATCHED, share(node)))) }
            }
            (map.landmarks(storey))
            (guards(map, world, storey))
        }
    };
    html! {
        section {
            h2 { "Where guards look" }
            p {
                "The share of " (report.seconds) " s of calm in which a guard would begin to notice someone who is "
                label { input #standing type="radio" name="stance" checked; "standing" }
                label { input #crouching type="radio" name="stance"; "crouching" }
            }
            (key(&WATCHED))
            (map.pictures(draw))
            p.key { "S is the start, P a prize, E an exit and H a hiding spot. Guards have numbers, and dashes join their stops." }
        }
    }
}

fn escaping(map: &Map, world: &World, report: &Report) -> Markup {
    let mut by_number = vec![1.0; world.level().rooms().len()];
    (report.rooms.iter()).for_each(|room| by_number[room.number as usize] = room.escape_odds);
    let of_node = |node: u32| by_number[world.level().node_rooms()[node as usize] as usize];
    let draw = |storey| {
        html! {
            (map.floor(storey, |node| shade(&ESCAPES, of_node(node))))
            (map.landmarks(storey))
            @for room in report.rooms.iter().filter(|it| map.storey_of(it.position) == storey) {
                text.label y=".55" transform={ "translate(" (point(room.position)) ") scale(" (map.unit()) ")" } {
                    @if room.is_trap { "⚠ " }
                    @if room.name.is_empty() { (room.number) } @else { (room.name) }
                }
            }
        }
    };
    let mut rooms = Vec::from_iter(&report.rooms);
    rooms.sort_by(|a, b| a.escape_odds.total_cmp(&b.escape_odds));
    let cells = |escapes: &[Odds]| {
        html! { @for it in escapes { td { (percent(it.odds)) " " small { (interval(it)) } } } }
    };
    html! {
        h2 { "Getting away" }
        p {
            "The odds of getting to an exit, or of staying free until the guards give up, after being seen in each room. "
            "⚠ marks a trap, where they are clearly under half. The table also has each figure's 95% interval."
        }
        (key(&ESCAPES))
        (map.pictures(draw))
        div.wide {
            table {
                tr {
                    th { "Room" }
                    th { "Watched" }
                    th { "Never watched" }
                    @for it in &report.escapes { th { (text::difficulty(it)) @if it.is_own { " (now)" } } }
                }
                tr {
                    th { "The whole level" }
                    td { (percent(report.watched_share)) }
                    td { (percent(report.never_watched_share)) }
                    (cells(&report.escapes))
                }
                @for room in rooms {
                    tr {
                        td { (room.title()) @if room.is_trap { strong { " ⚠ trap" } } }
                        td { (percent(room.watched_share)) }
                        td { (percent(room.never_watched_share)) }
                        (cells(&room.escapes))
                    }
                }
            }
        }
    }
}

pub fn page(title: &str, world: &World, report: &Report) -> String {
    let map = Map::new(world, report);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) ": a Hunch check" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                div.shared aria-hidden="true" {
                    (map.pictures(|storey| html! { g id={ "floor-" (storey) } { (map.floor(storey, |_| "plain")) } }))
                    svg {
                        path #guard d="M1.6 0L-.9 1L-.5 0L-.9-1z" {}
                        circle #player r=".9" {}
                    }
                }
                h1 { (title) }
                (headline(report))
                @if !report.mistakes.is_empty() { (mistakes(&map, report)) }
                (watching(&map, world, report))
                h2 { "The safest route" }
                @if report.routes.is_empty() { p { (NO_GOAL) } }
                @for heist in &report.routes {
                    h3 { (text::goal(heist.prize)) }
                    p { (heist.text) }
                    @if let Some(route) = &heist.route { (film(&map, route)) }
                }
                (escaping(&map, world, report))
                script { (PreEscaped(include_str!("film.js"))) }
            }
        }
    };
    page.into_string()
}
