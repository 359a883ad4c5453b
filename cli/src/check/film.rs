//! A route on the page: its line, its waits, and the film that `film.js` plays.

use std::collections::BTreeMap;

use glam::Vec3;
use hunch_check::{FILM_SECONDS, Gait, Route};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::map::Map;
use super::text;

/// The `Film` of `film.js`.
fn data(map: &Map, route: &Route) -> Value {
    let tenths = |metres: f32| (10.0 * metres).round() as i32;
    let place = |it: Vec3| [map.storey_of(it) as i32, tenths(it.x), tenths(it.z)];
    let (mut squares, mut numbers) = (Vec::new(), BTreeMap::new());
    let frames = Vec::from_iter(route.film.iter().map(|frame| {
        let guards = frame.guards.iter().map(|&(position, facing)| {
            let [storey, x, z] = place(position);
            [storey, x, z, facing.z.atan2(facing.x).to_degrees() as i32]
        });
        let mut number = |&node: &u32| {
            *numbers.entry(node).or_insert_with(|| {
                let [storey, x, z] = place(map.position(node));
                squares.push([storey, x, z, map.side(node) as i32]);
                squares.len() - 1
            })
        };
        let seen = frame
            .seen
            .each_ref()
            .map(|it| Vec::from_iter(it.iter().map(&mut number)));
        json!({ "player": place(frame.player), "guards": Vec::from_iter(guards), "seen": seen })
    }));
    json!({ "seconds": FILM_SECONDS, "unit": map.unit(), "squares": squares, "frames": frames })
}

fn moment(time: f32, text: Markup) -> Markup {
    html! { li { button data-time=(time) { (format!("{time:.0} s")) } " " (text) } }
}

pub fn film(map: &Map, route: &Route) -> Markup {
    let legs = |storey, gait| {
        let own = route.steps.windows(2).filter(|it| it[1].gait == gait);
        String::from_iter(own.map(|it| map.line(storey, it.iter().map(|step| step.position))))
    };
    let draw = |storey| {
        html! {
            use href={ "#floor-" (storey) } {}
            path.view.standing {}
            path.view.crouching {}
            path.route.run d=(legs(storey, Gait::Run)) {}
            path.route.sneak d=(legs(storey, Gait::Sneak)) {}
            (map.landmarks(storey))
            @for wait in &route.waits { (map.symbol(storey, wait.position, "wait", "W", "Wait")) }
            @if let Some(it) = &route.tightest { (map.symbol(storey, it.position, "tight", "!", "Tightest moment")) }
            g.cast {}
        }
    };
    let mut moments = Vec::from_iter(route.waits.iter().map(|wait| {
        let verb = if wait.is_hidden { "Hide" } else { "Wait" };
        (
            wait.time,
            html! { (verb) " for " (wait.seconds) " s at " (text::place(wait.position)) "." },
        )
    }));
    let prize = route.steps.iter().find(|step| step.takes_prize);
    moments.extend(prize.map(|step| (step.time, html! { "Take the prize." })));
    moments.extend(
        (route.tightest.iter()).map(|it| (it.time, html! { strong { "The tightest moment." } })),
    );
    moments.sort_by(|a, b| a.0.total_cmp(&b.0));
    html! {
        div.film data-film=(data(map, route)) {
            div.controls {
                button.play { "Play" }
                input type="range" min="0" max=(route.seconds) step="0.05" value="0" aria-label="Time";
                output {}
            }
            (map.pictures(draw))
            p.key {
                "The film plays at three times life. The player runs along the solid line, and sneaks along the dotted one. "
                "Nearby guards would see anyone in the bright red, and only someone who stands in the dull red."
            }
            ul.moments { @for (time, text) in moments { (moment(time, text)) } }
        }
    }
}
