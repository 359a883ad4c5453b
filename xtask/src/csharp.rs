use anyhow::{Result, bail};
use xshell::Shell;

pub fn test(_shell: &Shell) -> Result<()> {
    bail!("not written")
}
pub fn write_imports(_shell: &Shell) -> Result<()> {
    Ok(())
}
pub fn check_imports(_shell: &Shell) -> Result<()> {
    Ok(())
}
