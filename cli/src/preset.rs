//! The library's presets, as a command-line choice.

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Preset {
    Easy,
    Normal,
    Hard,
}

impl From<Preset> for hunch::Preset {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Easy => Self::Easy,
            Preset::Normal => Self::Normal,
            Preset::Hard => Self::Hard,
        }
    }
}
