//! Loads a glTF file's buffers, and reads numbers from them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gltf::accessor::{DataType, Item, Iter};
use gltf::buffer::{Data, Source};
use gltf::{Accessor, Buffer, Document};

use super::meshopt;
use crate::import::{self, MAX_FILE_SIZE};

pub struct Buffers(Vec<Vec<u8>>);

/// The bytes of the file that a buffer's URI names.
fn external(path: &Path, uri: &str) -> Result<Vec<u8>> {
    let name = uri
        .trim_start_matches("file://")
        .trim_start_matches("file:");
    let name = urlencoding::decode(name).context("its name is not UTF-8")?;
    let path = path.with_file_name(&*name);
    ensure!(path.metadata()?.is_file(), "it is not a plain file");
    import::read(&path)
}

impl Buffers {
    /// Loads and decompresses them within the size limit. The `gltf` crate's own loader would read
    /// files of any size.
    pub fn load(path: &Path, file: &Document, mut blob: Option<Vec<u8>>) -> Result<Self> {
        let (mut buffers, mut size) = (Vec::new(), 0_u64);
        let mut count = |bytes: usize| {
            size = size.saturating_add(bytes as u64);
            ensure!(
                size <= MAX_FILE_SIZE,
                "together they have more than the limit of {MAX_FILE_SIZE} bytes"
            );
            Ok(())
        };
        for buffer in file.buffers() {
            if meshopt::is_placeholder(&buffer) {
                count(buffer.length())?;
                buffers.push(vec![0; buffer.length()]);
                continue;
            }
            let bytes = match buffer.source() {
                Source::Uri(uri) if !uri.starts_with("data:") => {
                    external(path, uri).with_context(|| uri.to_owned())?
                }
                source => Data::from_source_and_blob(source, None, &mut blob)?.0,
            };
            count(bytes.len())?;
            buffers.push(bytes);
        }
        meshopt::decompress(file, &mut buffers)?;
        Ok(Self(buffers))
    }

    pub fn get(&self, buffer: &Buffer) -> Option<&[u8]> {
        self.0.get(buffer.index()).map(Vec::as_slice)
    }

    /// An accessor's vectors of `N` numbers, whether they are stored as floats or quantized. It is
    /// `None` if they have another size, or lie outside their buffer.
    pub fn floats<const N: usize>(&self, accessor: &Accessor) -> Option<Vec<[f32; N]>>
    where
        [i8; N]: Item,
        [u8; N]: Item,
        [i16; N]: Item,
        [u16; N]: Item,
        [f32; N]: Item,
    {
        match accessor.data_type() {
            _ if accessor.dimensions().multiplicity() != N => None,
            DataType::I8 => self.widen(accessor, i8::MAX),
            DataType::U8 => self.widen(accessor, u8::MAX),
            DataType::I16 => self.widen(accessor, i16::MAX),
            DataType::U16 => self.widen(accessor, u16::MAX),
            DataType::U32 => None,
            DataType::F32 => Some(self.items::<[f32; N]>(accessor)?.collect()),
        }
    }

    fn items<T: Item>(&self, accessor: &Accessor) -> Option<Iter<'_, T>> {
        Iter::new(accessor.clone(), |buffer| self.get(&buffer))
    }

    /// Reads integers as floats. If they are normalized, then `most` stands for 1.
    fn widen<T, const N: usize>(&self, accessor: &Accessor, most: T) -> Option<Vec<[f32; N]>>
    where
        T: Copy + Into<f32>,
        [T; N]: Item,
    {
        let widen = |number: T| match accessor.normalized() {
            true => (number.into() / most.into()).max(-1.0),
            false => number.into(),
        };
        let vectors = self.items::<[T; N]>(accessor)?;
        Some(vectors.map(|vector| vector.map(widen)).collect())
    }
}
