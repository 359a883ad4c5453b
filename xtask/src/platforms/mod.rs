//! The platforms that Hunch ships for, and the core library built for each.

pub mod build;
pub mod inspect;
pub mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use xshell::Shell;

use crate::build_folder;
use toolchain::Purpose;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    #[value(name = "linux-x86_64")]
    LinuxX64,
    LinuxArm64,
    #[value(name = "windows-x86_64")]
    WindowsX64,
    /// Universal: arm64 and x86-64.
    #[value(name = "macos")]
    MacOs,
    Ios,
    AndroidArm64,
    /// The web, for C, C++ and Unity.
    Emscripten,
}

impl Platform {
    pub const ALL: [Self; 7] = [
        Self::LinuxX64,
        Self::LinuxArm64,
        Self::WindowsX64,
        Self::MacOs,
        Self::Ios,
        Self::AndroidArm64,
        Self::Emscripten,
    ];

    pub const HOST: Self = match () {
        _ if cfg!(windows) => Self::WindowsX64,
        _ if cfg!(target_os = "macos") => Self::MacOs,
        _ if cfg!(target_arch = "aarch64") => Self::LinuxArm64,
        _ => Self::LinuxX64,
    };

    pub fn name(self) -> &'static str {
        [
            "linux-x86_64",
            "linux-arm64",
            "windows-x86_64",
            "macos",
            "ios",
            "android-arm64",
            "emscripten",
        ][self as usize]
    }

    pub fn targets(self) -> &'static [&'static str] {
        match self {
            Self::LinuxX64 => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::WindowsX64 if cfg!(windows) => &["x86_64-pc-windows-msvc"],
            Self::WindowsX64 => &["x86_64-pc-windows-gnu"],
            Self::MacOs => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::Ios => &["aarch64-apple-ios"],
            Self::AndroidArm64 => &["aarch64-linux-android"],
            Self::Emscripten => &["wasm32-unknown-emscripten"],
        }
    }

    /// The file name of the shared library.
    pub fn shared(self) -> Option<&'static str> {
        match self {
            Self::WindowsX64 => Some("hunch.dll"),
            Self::MacOs => Some("libhunch.dylib"),
            Self::Ios | Self::Emscripten => None,
            _ => Some("libhunch.so"),
        }
    }

    /// The shared library, or where there is none the static one.
    pub fn library(self) -> &'static str {
        self.shared().unwrap_or(self.archive())
    }

    /// What a program links in order to use the DLL.
    pub fn import_library(self) -> Option<&'static str> {
        (self == Self::WindowsX64).then_some("hunch.dll.lib")
    }

    /// The file name of the static library. On Windows it is for MSVC.
    pub fn archive(self) -> &'static str {
        if self == Self::WindowsX64 {
            "hunch.lib"
        } else {
            "libhunch.a"
        }
    }
}

/// A folder that holds each of a platform's files.
pub struct Library {
    pub platform: Platform,
    pub folder: PathBuf,
}

impl Library {
    /// Files that hold only their platform's name, for testing how they are packed.
    pub fn stub(shell: &Shell, platform: Platform, parent: &Path) -> Result<Self> {
        let folder = parent.join(platform.name());
        for file in [platform.library(), platform.archive()]
            .into_iter()
            .chain(platform.import_library())
        {
            shell.write_file(folder.join(file), platform.name())?;
        }
        Ok(Self { platform, folder })
    }

    /// Where a platform's files are kept, whether or not they have been built.
    pub fn of(shell: &Shell, platform: Platform) -> Self {
        Self {
            platform,
            folder: build_folder(shell).join("libraries").join(platform.name()),
        }
    }
}

/// Builds the library for this machine.
pub fn host(shell: &Shell) -> Result<Library> {
    build::core(shell, Platform::HOST, Purpose::Testing)
}
