//! Encodes frames as an animated GIF.

use std::collections::HashMap;

use anyhow::Result;
use hunch_tools::replay::{Sampling, Viewing};

use super::picture::{Picture, palette};

/// A film that would have more frames skips some, and so plays faster.
pub const SAMPLING: Sampling = Sampling {
    interval: 1.0 / 6.0,
    max_frames: 360,
};

/// `SPEED` is how many times faster than real time the film plays. `LAST_DELAY` is how long it
/// rests on the last frame, in hundredths of a second.
const SPEED: f64 = 2.0;
const LAST_DELAY: u16 = 200;

/// The palette entry for a pixel that has not changed.
const UNCHANGED: u8 = 255;

pub fn encode(Viewing { level, frames, .. }: &Viewing) -> Result<Vec<u8>> {
    let mut picture = Picture::new(level, frames)?;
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
    let last = frames.len() - 1;
    for (index, frame) in frames.iter().enumerate() {
        let progress = (index + 1) as f32 / frames.len() as f32;
        let pixels = picture.draw(frame, progress).as_chunks().0;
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
            (100.0 * SAMPLING.interval / SPEED) as u16
        };
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}
