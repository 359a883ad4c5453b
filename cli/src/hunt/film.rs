//! Encodes a hunt's frames as an animated GIF.

use std::collections::HashMap;

use anyhow::Result;

use super::picture::{Frame, Picture, palette};
use super::play::SECONDS_PER_FRAME;
use crate::arena::board::Board;

/// A longer hunt skips frames, and so plays faster.
const MAX_FRAMES: usize = 360;

/// How many times faster than life it plays, and how long it rests on the last frame, in hundredths
/// of a second.
const SPEED: f32 = 2.0;
const LAST_DELAY: u16 = 200;

/// The palette entry for a pixel that has not changed.
const UNCHANGED: u8 = 255;

pub fn encode(board: &Board, frames: &[Frame]) -> Result<Vec<u8>> {
    let mut picture = Picture::new(board, frames)?;
    let (width, height) = picture.size();
    let mut palette = palette();
    palette.resize(256, palette[0]);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut nearest = HashMap::new();
    let mut index_of = |pixel: [u8; 4]| {
        let distance = |&index: &u8| {
            palette[usize::from(index)]
                .iter()
                .zip(pixel)
                .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        *nearest
            .entry(pixel)
            .or_insert_with(|| (0..UNCHANGED).min_by_key(distance).unwrap_or(0))
    };
    let mut shown = vec![[0; 4]; usize::from(width) * usize::from(height)];
    let (stride, last) = (frames.len().div_ceil(MAX_FRAMES), frames.len() - 1);
    for index in (last % stride..=last).step_by(stride) {
        let pixels = picture
            .draw(&frames[index], index as f32 / last as f32)
            .as_chunks()
            .0;
        let changes = pixels.iter().zip(&mut shown).map(|(&pixel, shown)| {
            match std::mem::replace(shown, pixel) == pixel {
                true => UNCHANGED,
                false => index_of(pixel),
            }
        });
        let mut frame = gif::Frame::from_indexed_pixels(
            width,
            height,
            changes.collect::<Vec<_>>(),
            Some(UNCHANGED),
        );
        frame.delay = if index == last {
            LAST_DELAY
        } else {
            (100.0 * SECONDS_PER_FRAME / SPEED) as u16
        };
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}
