//! Decompresses the buffer views that meshoptimizer has compressed, as gltfpack writes them.

use anyhow::{Context, Result, bail, ensure};
use gltf::buffer::Source;
use gltf::{Buffer, Document};
use meshoptimizer_rs::{Workspace, codec};
use serde_json::Value;

use crate::import::MAX_FILE_SIZE;

/// Both describe a view in the same way.
pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Whether a buffer is only there for compressed views to be decoded into.
pub fn is_placeholder(buffer: &Buffer) -> bool {
    let mut extensions = EXTENSIONS
        .iter()
        .filter_map(|it| buffer.extension_value(it));
    // Only the first buffer can be a binary file's own chunk.
    extensions.any(|extension| extension["fallback"] == true)
        || (buffer.index() > 0 && matches!(buffer.source(), Source::Bin))
}

/// Writes each compressed view's bytes to where the view says that they are.
pub fn decompress(file: &Document, buffers: &mut [Vec<u8>]) -> Result<()> {
    let compressed: Vec<_> = (file.views())
        .filter_map(|view| {
            let extension = EXTENSIONS.iter().find_map(|it| view.extension_value(it))?;
            Some((extension.clone(), view))
        })
        // These two filters are for normals and colours, which are not read.
        .filter(|(extension, _)| {
            !matches!(extension["filter"].as_str(), Some("OCTAHEDRAL" | "COLOR"))
        })
        .collect();
    let sizes = compressed.iter().map(|(_, view)| view.length() as u64);
    ensure!(
        sizes.fold(0, u64::saturating_add) <= MAX_FILE_SIZE,
        "decompressed, they have more than the limit of {MAX_FILE_SIZE} bytes"
    );
    for (extension, view) in compressed {
        let mut write = || {
            let bytes = decode(&extension, view.length(), buffers)?;
            (buffers[view.buffer().index()].get_mut(view.offset()..))
                .and_then(|rest| rest.get_mut(..bytes.len()))
                .context("it lies outside its buffer")?
                .copy_from_slice(&bytes);
            anyhow::Ok(())
        };
        write().with_context(|| format!("the compressed view {} is damaged", view.index()))?;
    }
    Ok(())
}

fn decode(extension: &Value, length: usize, buffers: &[Vec<u8>]) -> Result<Vec<u8>> {
    let number = |key: &str| extension[key].as_u64().unwrap_or(0) as usize;
    let (count, stride) = (number("count"), number("byteStride"));
    ensure!(
        count.saturating_mul(stride) <= length,
        "its items do not fit in it"
    );
    let source = (buffers.get(number("buffer")))
        .and_then(|buffer| {
            buffer
                .get(number("byteOffset")..)?
                .get(..number("byteLength"))
        })
        .context("its bytes lie outside their buffer")?;
    let workspace = &mut Workspace::default();
    let mut bytes = match extension["mode"].as_str() {
        Some("ATTRIBUTES") => codec::decode_vertex_buffer(count, stride, source, workspace)?,
        Some("TRIANGLES") => codec::decode_index_buffer(count, stride, source, workspace)?,
        Some("INDICES") => codec::decode_index_sequence(count, stride, source, workspace)?,
        _ => bail!("its mode is {}", extension["mode"]),
    };
    match extension["filter"].as_str() {
        None | Some("NONE") => {}
        Some("QUATERNION") => codec::decode_filter_quat(&mut bytes, count, stride, workspace)?,
        Some("EXPONENTIAL") => codec::decode_filter_exp(&mut bytes, count, stride, workspace)?,
        Some(filter) => bail!("its filter is {filter}"),
    }
    Ok(bytes)
}
