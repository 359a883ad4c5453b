//! The Git branch that Unity's package manager installs from. It holds the packed package, because
//! the sources lack the native libraries.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{VERSION, files};

/// Points the branch `upm` and the tag `upm-vVERSION` of the current repository at a new commit
/// that holds an archive's package. The checkout and its index are left alone.
pub fn commit(shell: &Shell, archive: &Path) -> Result<()> {
    let work = shell.create_temp_dir()?;
    let package = work.path().join("package");
    let unpack = || -> Result<Value> {
        files::untar(archive, work.path())?;
        Ok(serde_json::from_str(
            &shell.read_file(package.join("package.json"))?,
        )?)
    };
    let manifest =
        unpack().with_context(|| format!("{} is not a Unity package", archive.display()))?;
    let version = (manifest["version"].as_str()).context("the package has no version")?;
    // Git for Windows would otherwise change line ends when Unity clones the branch.
    shell.write_file(package.join(".gitattributes"), "* -text\n")?;

    let repository = cmd!(shell, "git rev-parse --absolute-git-dir").read()?;
    let tree = {
        let _in_package = shell.push_dir(&package);
        let _index = shell.push_env("GIT_INDEX_FILE", work.path().join("index"));
        // Forced, because people often have Git ignore libraries and names that end in a tilde.
        cmd!(
            shell,
            "git --git-dir {repository} --work-tree . add --force ."
        )
        .run()?;
        cmd!(shell, "git --git-dir {repository} write-tree").read()?
    };
    let message = format!("Hunch {version} for Unity");
    let commit = cmd!(shell, "git commit-tree {tree} -m {message}").read()?;
    // The tag comes first, so that the branch stays as it is if this version has one already.
    cmd!(shell, "git tag --no-sign upm-v{version} {commit}").run()?;
    Ok(cmd!(shell, "git branch --force upm {commit}").run()?)
}

/// Checks that a clone of the branch has every file of `package`, byte for byte, even with the Git
/// settings that would drop or change some.
pub fn check(shell: &Shell, archive: &Path, package: &Path) -> Result<()> {
    let work = shell.create_temp_dir()?;
    let _in_work = shell.push_dir(work.path());
    let settings = "[user]\nname = Test\nemail = test@example.com\n[core]\nautocrlf = true\n";
    shell.write_file("settings", settings)?;
    let _settings = shell.push_env("GIT_CONFIG_GLOBAL", work.path().join("settings"));
    cmd!(shell, "git init --quiet origin").run()?;
    shell.write_file("origin/.git/info/exclude", "*~\n*.so\n*.dll\n")?;
    {
        let _in_origin = shell.push_dir("origin");
        commit(shell, archive)?;
    }
    for revision in ["upm".into(), format!("upm-v{VERSION}")] {
        cmd!(
            shell,
            "git -c advice.detachedHead=false clone --quiet --branch {revision} origin {revision}"
        )
        .run()?;
        for file in files::list(package)? {
            let cloned = shell.read_binary_file(Path::new(&revision).join(&file))?;
            ensure!(
                cloned == shell.read_binary_file(package.join(&file))?,
                "Git changed {} in {revision}",
                file.display()
            );
        }
    }
    Ok(())
}
