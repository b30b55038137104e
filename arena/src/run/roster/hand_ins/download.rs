//! Splits what `each` matched into one parcel for each student.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::archive::{Archive, Member};
use super::cache::Cache;
use super::failure::Failure;
use super::files::{self, file_name, is_zip};
use super::layout::{self, Owner};
use super::{as_is, search};
use crate::base::output::warn;
use crate::config::Each;

/// One student's files, wherever they lie.
pub(super) struct Parcel {
    pub(super) owner: Owner,
    /// The match that holds them.
    pub(super) source: PathBuf,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// The match itself.
    Whole,
    Members(Vec<Member>),
    /// Files and folders on the disk, each with its path in the hand-in.
    Paths(Vec<(PathBuf, PathBuf)>),
}

pub(super) fn parcels(each: &Each) -> Result<Vec<Parcel>> {
    let paths: Vec<&Path> = each.matches.iter().map(|(path, _)| &**path).collect();
    let prefix = prefix_on_disk(&paths);
    let mut parcels = Vec::new();
    for (path, name) in &each.matches {
        let class = match each.program_for(path) {
            Some(_) => None,
            None if path.is_file() && is_zip(path) => in_archive(path, each)?,
            None if path.is_dir() && each.is_literal => in_folder(path, each),
            None => None,
        };
        parcels.extend(class.unwrap_or_else(|| vec![whole(path, name, &prefix, each)]));
        each.check_count(parcels.len())?;
    }
    tell_namesakes_apart(&mut parcels);
    Ok(parcels)
}

/// A match that is one hand-in. It keeps the name that the pattern gives it, but for an ending.
fn whole(path: &Path, name: &str, prefix: &str, each: &Each) -> Parcel {
    let by_name = |prefix| layout::by_name(name, path.is_file(), prefix);
    let mut owner = layout::by_course_system(name).map_or_else(|| by_name(prefix), |found| found.0);
    let is_file_name = path.is_file() && name == file_name(path);
    owner.name = match path.file_stem().unwrap_or_default().to_string_lossy() {
        stem if is_file_name && each.program_for(path).is_some() => Owner::named(&stem).name,
        _ if is_file_name && !each.sets_protocol() && search::is_submission(path) => {
            by_name("").name
        }
        _ => name.to_owned(),
    };
    if owner.name != name && each.matches.iter().any(|(_, other)| *other == owner.name) {
        owner.name = name.to_owned();
    }
    Parcel { owner, source: path.to_owned(), content: Content::Whole }
}

fn prefix_on_disk(paths: &[&Path]) -> String {
    let clones = paths.iter().filter(|path| path.join(".git").exists());
    let parent = paths.first().and_then(|path| path.parent()).map_or("", file_name);
    layout::assignment_prefix(parent, &clones.map(|path| file_name(path)).collect::<Vec<_>>())
}

/// `None` if the archive is one student's.
fn in_archive(path: &Path, each: &Each) -> Result<Option<Vec<Parcel>>> {
    let mut members = match Archive::open(path) {
        Ok(archive) => archive.members(),
        Err(Failure::Host(error)) => return Err(error),
        Err(Failure::Broken { reason, .. }) if each.is_literal => return Err(each.error(reason)),
        Err(Failure::Broken { .. }) => return Ok(None),
    };
    let strays: Vec<Member> = members.extract_if(.., |member| member.parts[0] == "..").collect();
    let parent = unwrap_folders(&mut members);
    let is_by_system = members.iter().any(|one| layout::by_course_system(&one.parts[0]).is_some());
    if !is_by_system && !each.is_literal {
        return Ok(None);
    }
    for stray in strays {
        warn(&format!(
            "{}: `{}` is in nobody's folder, and is left out",
            file_name(path),
            stray.shown()
        ));
    }
    let clones = members.iter().filter(|one| one.parts.get(1).is_some_and(|part| part == ".git"));
    let mut clones: Vec<&str> = clones.map(|member| &*member.parts[0]).collect();
    clones.dedup();
    let prefix = layout::assignment_prefix(&parent, &clones);
    let mut owned: BTreeMap<Owner, Vec<Member>> = BTreeMap::new();
    for mut member in members {
        let top = member.parts.remove(0);
        let Some((owner, first)) = owner_of(&top, member.parts.is_empty(), &prefix) else {
            continue;
        };
        member.parts.splice(..0, (!first.is_empty()).then_some(first));
        owned.entry(owner).or_default().push(member);
    }
    if owned.is_empty() {
        return Err(each.error(format!("{} holds no hand-in. Download it again", file_name(path))));
    }
    let parcel = |(owner, members)| Parcel {
        owner,
        source: path.to_owned(),
        content: Content::Members(members),
    };
    Ok(Some(owned.into_iter().map(parcel).collect()))
}

/// Drops the clutter at the top, and any folders around the whole class. Returns the last one's name.
fn unwrap_folders(members: &mut Vec<Member>) -> String {
    let mut parent = String::new();
    loop {
        members.retain(|member| member.parts[0] == ".." || !files::is_clutter(&member.parts[0]));
        let Some(top) = members.first().map(|member| member.parts[0].clone()) else {
            return parent;
        };
        let is_within = |member: &Member| member.parts.len() > 1 && member.parts[0] == top;
        let is_clone = members.iter().any(|one| one.parts.get(1).is_some_and(|it| it == ".git"));
        if !members.iter().all(is_within) || is_clone || layout::by_course_system(&top).is_some() {
            return parent;
        }
        members.iter_mut().for_each(|member| drop(member.parts.remove(0)));
        parent = top;
    }
}

/// The owner of a name at a download's top, and the path that it has in their hand-in.
fn owner_of(name: &str, is_file: bool, prefix: &str) -> Option<(Owner, String)> {
    if files::is_clutter(name) || search::is_helper(name.as_ref()) {
        return None;
    }
    let (owner, file) = layout::by_course_system(name)
        .unwrap_or_else(|| (layout::by_name(name, is_file, prefix), String::new()));
    Some((owner, if is_file && file.is_empty() { name.to_owned() } else { file }))
}

/// `None` if the folder is one student's.
fn in_folder(folder: &Path, each: &Each) -> Option<Vec<Parcel>> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).ok()?.flatten().map(|it| it.path()).collect();
    paths.retain(|path| !path.is_symlink() && !each.is_tournament_in(path));
    paths.sort();
    let is_by_system = paths.iter().any(|path| layout::by_course_system(file_name(path)).is_some());
    let holds_agent = |path: &&PathBuf| {
        is_zip(path) || path.join(".git").exists() || path.is_dir() && search::has_agent(path)
    };
    let is_class = || {
        !each.sets_program()
            && as_is::inspect(folder, each).is_err()
            && !folder.join(".git").exists()
            && paths.iter().filter(holds_agent).nth(1).is_some()
    };
    if !is_by_system && !is_class() {
        return None;
    }
    let prefix = prefix_on_disk(&paths.iter().map(PathBuf::as_path).collect::<Vec<_>>());
    let mut owned: BTreeMap<Owner, Vec<(PathBuf, PathBuf)>> = BTreeMap::new();
    for path in paths {
        if let Some((owner, within)) = owner_of(file_name(&path), path.is_file(), &prefix) {
            owned.entry(owner).or_default().push((path, within.into()));
        }
    }
    let parcel = |(owner, paths)| Parcel {
        owner,
        source: folder.to_owned(),
        content: Content::Paths(paths),
    };
    Some(owned.into_iter().map(parcel).collect())
}

/// Students of one name each get their id after it. One who is in two downloads counts as in the last.
fn tell_namesakes_apart(parcels: &mut Vec<Parcel>) {
    let owners: Vec<Owner> = parcels.iter().map(|parcel| parcel.owner.clone()).collect();
    let mut later = owners.iter();
    parcels.retain(|Parcel { owner, source, content }| {
        later.next();
        let is_same = |other: &Owner| (&other.name, &other.id) == (&owner.name, &owner.id);
        let is_replaced = !matches!(content, Content::Whole) && later.clone().any(is_same);
        if is_replaced {
            let (name, source) = (&owner.name, file_name(source));
            warn(&format!("`{name}` is in {source} and in a later download, which counts"));
        }
        !is_replaced
    });
    for Parcel { owner, content, .. } in parcels {
        let is_namesake = |other: &Owner| other.name == owner.name && other.id != owner.id;
        // Blind marking gives everybody the same name.
        let is_blind = matches!(&*owner.name, "Participant" | "anon" | "");
        if !matches!(content, Content::Whole) && (is_blind || owners.iter().any(is_namesake)) {
            owner.name = format!("{} ({})", owner.name, owner.id).trim_start().to_owned();
        }
    }
}

impl Parcel {
    /// A folder with its files and nobody else's.
    pub(super) fn gather(&self, cache: &Cache) -> Result<PathBuf, Failure> {
        let mut draft = cache.draft()?;
        match &self.content {
            Content::Whole => draft.copy(&self.source, file_name(&self.source).as_ref())?,
            Content::Members(members) => {
                Archive::open(&self.source)?.unpack(members, "".as_ref(), &mut draft)?;
            }
            Content::Paths(paths) => {
                for (path, within) in paths {
                    if path.is_file() {
                        draft.copy(path, within)?;
                    } else if path.is_dir() {
                        for file in files::list(path)? {
                            draft.copy(&path.join(&file), &within.join(file))?;
                        }
                    }
                }
            }
        }
        draft.restore_names()?;
        cache.keep(draft, &self.owner.name, "", |_| Ok(()))
    }
}
