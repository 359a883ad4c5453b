//! Packs a scene into the text of a link: its file, compressed with zlib, in URL-safe base64.

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{MAX_BYTES, Scene};

/// The most characters in a link. Firefox refuses an address of over a megabyte.
const MAX_LENGTH: usize = 1_000_000;

pub fn make(scene: &Scene) -> Result<String> {
    let link = BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(scene.to_json()?.as_bytes(), 6));
    ensure!(
        link.len() <= MAX_LENGTH,
        "this level is too large for a link, so save it as a file instead"
    );
    Ok(link)
}

pub fn open(link: &str) -> Result<Scene> {
    const DAMAGED: &str = "it was cut short or changed on the way";
    ensure!(
        link.len() <= MAX_LENGTH,
        "it has more than the limit of {MAX_LENGTH} characters"
    );
    let packed = BASE64_URL_SAFE_NO_PAD.decode(link).ok().context(DAMAGED)?;
    let bytes =
        decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => anyhow!(
                    "it holds more than a scene's limit of {} MB",
                    MAX_BYTES >> 20
                ),
                _ => anyhow!(DAMAGED),
            }
        })?;
    Scene::parse(&bytes)
}
