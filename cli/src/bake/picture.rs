//! Draws a baked level floor by floor, as a PNG.

use anyhow::Result;
use hunch::{Level, Note};

use crate::sheet::{Rgb, Sheet, circle};

/// For the rooms of the largest island.
const ROOMS: [Rgb; 6] = [
    [90, 170, 240],
    [240, 200, 90],
    [235, 120, 150],
    [160, 130, 245],
    [80, 205, 200],
    [245, 140, 80],
];
const OPENING: Rgb = [255, 255, 255];
const OTHER_ISLANDS: Rgb = [150, 105, 60];
const BETWEEN_FLOORS: Rgb = [90, 240, 130];

/// A colour for each room, which differs from its neighbours' where the colours allow.
fn room_colours(level: &Level) -> Vec<Rgb> {
    let mut earlier = vec![Vec::new(); level.rooms().len()];
    for opening in level.openings() {
        earlier[opening.other_room as usize].push(opening.room as usize);
    }
    let mut colours = Vec::new();
    for (room, neighbours) in earlier.iter().enumerate() {
        let mut choices = (0..ROOMS.len()).map(|shift| ROOMS[(room + shift) % ROOMS.len()]);
        let free = choices.find(|&colour| neighbours.iter().all(|&other| colours[other] != colour));
        colours.push(free.unwrap_or(ROOMS[0]));
    }
    colours
}

/// A level's nodes and links, with a colour for each room of the largest island, the openings in white and
/// the ways between floors in green.
pub fn draw(level: &Level, largest: &Note) -> Result<Vec<u8>> {
    let nodes: Vec<u32> = (0..level.node_count() as u32).collect();
    let mut sheet = Sheet::new(level, &nodes, 1800.0)?;
    let main = level
        .positions()
        .iter()
        .position(|&position| position == largest.position)
        .map(|node| level.islands()[node]);
    let width = (0.12 * level.spacing()).clamp(0.7 / sheet.scale, 2.0 / sheet.scale);
    let colours = room_colours(level);
    sheet.clear();
    for (node, &from) in nodes.into_iter().zip(level.positions()) {
        let is_main = Some(level.islands()[node as usize]) == main;
        let colour = if is_main {
            colours[level.node_rooms()[node as usize] as usize]
        } else {
            OTHER_ISLANDS
        };
        for to in level
            .neighbours(node)?
            .map(|(next, _)| level.positions()[next as usize])
        {
            let is_between = is_main && sheet.floor_of(from) != sheet.floor_of(to);
            sheet.leg(
                from,
                to,
                if is_between { BETWEEN_FLOORS } else { colour },
                width,
            );
        }
        sheet.fill(circle(sheet.place(from), 1.6 * width), colour, 255);
    }
    for opening in level.openings() {
        sheet.leg(opening.from, opening.to, OPENING, 2.5 * width);
    }
    Ok(sheet.pixmap.encode_png()?)
}
