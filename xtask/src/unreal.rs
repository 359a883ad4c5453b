use anyhow::{Result, bail};
use xshell::Shell;

pub fn test(_shell: &Shell) -> Result<()> {
    bail!("not written")
}
pub fn pack(
    _shell: &Shell,
    _libraries: &[crate::platforms::Library],
    _archive: &std::path::Path,
) -> Result<()> {
    bail!("not written")
}
