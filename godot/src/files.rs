//! Whole files, by Godot's own paths such as `user://`.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::{Error, error_string};
use godot::prelude::*;

use crate::failure::{Failure, Outcome};

fn open(path: &GString, mode: ModeFlags) -> Outcome<Gd<FileAccess>> {
    FileAccess::open(path, mode).ok_or_else(|| {
        let code = FileAccess::get_open_error();
        Failure::new(code, error_string(code.ord().into())).about(path)
    })
}

pub fn read(path: &GString) -> Outcome<PackedByteArray> {
    open(path, ModeFlags::READ).map(|_| FileAccess::get_file_as_bytes(path))
}

pub fn write(path: &GString, bytes: &[u8]) -> Outcome {
    let mut file = open(path, ModeFlags::WRITE)?;
    file.store_buffer(&PackedByteArray::from(bytes));
    file.flush();
    match file.get_error() {
        Error::OK => Ok(()),
        code => Err(Failure::new(code, "could not be written").about(path)),
    }
}
