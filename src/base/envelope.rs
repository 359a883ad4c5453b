//! The header that all binary files share: the kind of file, its version and a checksum.

use crate::base::error::{Error, Result, bad_file};

/// Public only for tests that forge files.
#[doc(hidden)]
pub struct Envelope {
    pub magic: &'static [u8; 8],
    pub version: u32,
    /// The name for this kind of file in error messages.
    pub name: &'static str,
}

impl Envelope {
    pub(crate) const SIZE: usize = 16;

    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let mut file = [&[0; Self::SIZE], body].concat();
        self.seal_in_place(&mut file);
        file
    }

    /// Writes the header over the first `SIZE` bytes of a file, whose body is the rest.
    pub(crate) fn seal_in_place(&self, file: &mut [u8]) {
        let (header, body) = file.split_at_mut(Self::SIZE);
        header[..8].copy_from_slice(self.magic);
        header[8..12].copy_from_slice(&self.version.to_le_bytes());
        header[12..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    }

    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let Self {
            name,
            version: newest,
            ..
        } = *self;
        let rest = bytes
            .strip_prefix(self.magic)
            .ok_or_else(|| bad_file(format_args!("this is not a {name}")))?;
        let cut_short = || self.damaged("it ends within its header");
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let version = u32::from_le_bytes(*version);
        if version > newest {
            return Err(bad_file(format_args!(
                "the {name} has format {version}, which is newer than this release's {newest}"
            )));
        }
        if version == 0 || u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err(self.damaged("its checksum does not match"));
        }
        Ok(body)
    }

    /// Whether `bytes`, which `open` has accepted, have the newest version.
    pub(crate) fn is_current(&self, bytes: &[u8]) -> bool {
        bytes[self.magic.len()..].starts_with(&self.version.to_le_bytes())
    }

    pub fn damaged(&self, how: impl std::fmt::Display) -> Error {
        bad_file(format_args!("the {} is damaged: {how}", self.name))
    }
}
