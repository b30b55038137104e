//! Reads zip files. Their names and sizes are a stranger's, so none is trusted.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::cache::Draft;
use super::failure::Failure;
use super::files::{self, ENVIRONMENT_MARK};
use crate::base::text::{clipped, printable};

pub(super) struct Archive(ZipArchive<BufReader<File>>);

/// A file in an archive.
#[derive(Clone)]
pub(super) struct Member {
    index: usize,
    /// Its path, from wherever it is unpacked to. An absolute one starts with `..`.
    pub(super) parts: Vec<String>,
    size: u64,
}

impl Archive {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let archive = ZipArchive::new(BufReader::new(File::open(path)?));
        let name = files::file_name(path);
        let damaged =
            |_| format!("{name} is damaged, or is no zip file. Pack or download it again");
        Ok(Self(archive.map_err(damaged)?))
    }

    pub(super) fn members(&self) -> Vec<Member> {
        let member = |index| {
            let entry = self.0.by_index_data(index).ok().filter(|entry| !entry.is_dir())?;
            // macOS writes UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name());
            let parts = parts_of(&name.ok()?);
            (!parts.is_empty()).then(|| Member { index, parts, size: entry.size() })
        };
        (0..self.0.len()).filter_map(member).collect()
    }

    /// Writes `members` below `under` in the draft, without the clutter among them.
    pub(super) fn unpack(
        &mut self,
        members: &[Member],
        under: &Path,
        draft: &mut Draft,
    ) -> Result<(), Failure> {
        if let Some(stray) = members.iter().find(|one| one.parts.iter().any(|part| part == "..")) {
            return Err(leads_out(stray));
        }
        let environments: Vec<&[String]> = members
            .iter()
            .filter_map(|one| one.parts.split_last())
            .filter(|(name, folder)| *name == ENVIRONMENT_MARK && !folder.is_empty())
            .map(|(_, folder)| folder)
            .take(10)
            .collect();
        let is_wanted = |member: &&Member| {
            !member.parts.iter().any(|part| files::is_clutter(part))
                && !environments.iter().any(|folder| member.parts.starts_with(folder))
        };
        let wanted: Vec<&Member> = members.iter().filter(is_wanted).collect();
        let size = wanted.iter().map(|member| member.size).fold(0, u64::saturating_add);
        draft.check_room(wanted.len(), size)?;
        for member in wanted {
            let file = self.0.by_index(member.index).map_err(|error| unreadable(member, error))?;
            if file.is_symlink() {
                let mut target = String::new();
                file.take(4096).read_to_string(&mut target)?;
                let steps_up = parts_of(&target).iter().filter(|part| *part == "..").count();
                if target.starts_with('/') || steps_up >= member.parts.len() {
                    return Err(leads_out(member));
                }
                continue;
            }
            let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
            let path = under.join(member.parts.iter().collect::<PathBuf>());
            draft.write(&path, file, is_executable)?;
        }
        Ok(())
    }
}

/// Windows' own tools may write `\` between the parts.
fn parts_of(name: &str) -> Vec<String> {
    let is_absolute =
        name.starts_with(['/', '\\']) || name.get(1..3).is_some_and(|it| it == ":\\" || it == ":/");
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    is_absolute.then_some("..").into_iter().chain(parts).map(str::to_owned).collect()
}

impl Member {
    pub(super) fn shown(&self) -> String {
        printable(&clipped(&self.parts.join("/"), 80))
    }
}

fn leads_out(member: &Member) -> Failure {
    let name = member.shown();
    format!("`{name}` in its archive leads out of its folder. Pack only the agent's own files")
        .into()
}

fn unreadable(member: &Member, error: ZipError) -> Failure {
    let remedy = "Pack it as a plain zip file, with no password";
    format!("`{}` cannot be unpacked: {error}. {remedy}", member.shown()).into()
}
