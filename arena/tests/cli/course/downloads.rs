use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{PYTHON_BOT, SHELL_BOT, assert_fates, gauntlet, zip};
use crate::support::{Folder, has_python};

const BY_SHELL: &str = "command: [sh, bot.sh]";

#[test]
fn moodles_download_is_entered_as_it_comes() {
    if !has_python() {
        return;
    }
    let bot = PYTHON_BOT.as_bytes();
    let inner = zip(&[("hw/src/player.py", bot), ("__MACOSX/hw/src/._player.py", b"junk")]);
    let helped = "import arena_agent, tactics\narena_agent.run(tactics.choose)".as_bytes();
    let folder = Folder::new();
    let download = zip(&[
        ("Ada Lovelace_11_assignsubmission_file_/bot (1).py", bot),
        ("Ada Lovelace_11_assignsubmission_onlinetext_/onlinetext.html", b"<p>Hello"),
        ("Bo Li_12_assignsubmission_file/hw.zip", &zip(&[("final.zip", inner)])),
        ("Bo Li_13_assignsubmission_file_mine.py", helped),
        ("Bo Li_13_assignsubmission_file_tactics (2).py", b"choose = lambda turn: turn.legal[0]"),
        ("Zoë Ünal_14_assignsubmission_file_/hw\\plot.py", b"raise SystemExit"),
        ("Zoë Ünal_14_assignsubmission_file_/hw\\code\\zoe.py", bot),
        ("Di_15_assignsubmission_file_/report.pdf", b""),
        ("Di_15_assignsubmission_file_/bot.ipynb", b"{}"),
        ("Ed_16_assignsubmission_file_/one.py", bot),
        ("Ed_16_assignsubmission_file_/two.py", bot),
        ("Flo_17_assignsubmission_file_/hw.zip", b"cut short"),
        ("__MACOSX/._Ada", b"junk"),
    ]);
    folder.write("hand-ins.zip", download);
    let expected = [
        ("Ada Lovelace", "plays"),
        ("Bo Li (12)", "plays"),
        ("Bo Li (13)", "plays"),
        ("Zoë Ünal", "plays"),
        ("Di", "only bot.ipynb, report.pdf. Export the notebook"),
        ("Ed", "any of one.py, two.py"),
        ("Flo", "hw.zip is damaged"),
    ];
    assert_fates(&folder.run(&gauntlet("hand-ins.zip")), &expected);
    std::fs::remove_dir_all(folder.path(".arena-cache")).unwrap();
    assert_eq!(folder.run(&gauntlet("hand-ins.zip"))["games_played_now"], 0);
}

#[test]
fn canvass_files_are_gathered_packed_or_not() {
    let files = [
        ("adal_1_91_bot-1.sh", SHELL_BOT),
        ("adal_1_92_agent-1.yaml", BY_SHELL),
        ("libo_LATE_2_93_bot.sh", SHELL_BOT),
        ("libo_LATE_2_94_agent.yaml", BY_SHELL),
        ("cy_3_link.html", ""),
    ];
    let folder = Folder::new();
    folder.write("submissions.zip", zip(&files));
    files.iter().for_each(|(name, text)| drop(folder.write(&format!("unpacked/{name}"), text)));
    let expected = [("adal", "plays"), ("libo", "plays"), ("cy", "only link.html")];
    assert_fates(&folder.run(&gauntlet("submissions.zip")), &expected);
    for same in ["unpacked", "*.zip"] {
        let again = folder.run(&gauntlet(same));
        assert_fates(&again, &expected);
        assert_eq!(again["games_played_now"], 0);
    }
}

#[test]
fn clones_are_named_after_their_users_unless_a_wildcard_names_them() {
    let folder = Folder::new();
    for (name, text) in [
        ("hw-1-ada/.git/HEAD", ""),
        ("hw-1-ada/agent.yaml", BY_SHELL),
        ("hw-1-ada/bot.sh", SHELL_BOT),
        ("hw-1-bo-li/.git/HEAD", ""),
        ("hw-1-bo-li/some/way/down/agent.yaml", BY_SHELL),
        ("hw-1-bo-li/some/way/down/bot.sh", SHELL_BOT),
        ("hw-1-cy/.git/HEAD", ""),
    ] {
        folder.write(&format!("clones/{name}"), text);
    }
    let expected = [("ada", "plays"), ("bo-li", "plays"), ("cy", "it is empty")];
    assert_fates(&folder.run(&gauntlet("clones")), &expected);
    let expected = [("hw-1-ada", "plays"), ("hw-1-bo-li", "plays"), ("hw-1-cy", "it is empty")];
    assert_fates(&folder.run(&gauntlet("clones/*")), &expected);
}

#[test]
fn a_bad_archive_breaks_only_its_own_hand_in() {
    let folder = Folder::new();
    let (outside, options) = (folder.path("written"), SimpleFileOptions::default());
    let good = zip(&[("agent.yaml", BY_SHELL), ("bot.sh", SHELL_BOT)]);
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("bot.py", "../../t.yaml", options).unwrap();
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..=10_000 {
        let stored = options.compression_method(zip::CompressionMethod::Stored);
        many.start_file(number.to_string(), stored).unwrap();
        many.write_all(b"x").unwrap();
    }
    // The size that its directory declares is at byte 24 of the entry.
    let mut large = zip(&[("bot.py", "#")]);
    let entry = large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    large[entry + 24..entry + 28].copy_from_slice(&(129_u32 << 20).to_le_bytes());
    let download = zip(&[
        ("class/good.zip", good.clone()),
        ("class/up.zip", zip(&[("../../../../written", "x")])),
        ("class/absolute.zip", zip(&[(outside.to_str().unwrap(), "x")])),
        ("class/direct/../../../../written", b"x".into()),
        ("class/link.zip", link.finish().unwrap().into_inner()),
        ("class/many.zip", many.finish().unwrap().into_inner()),
        ("class/large.zip", large),
        ("class/deep.zip", (0..4).fold(good, |inner, _| zip(&[("again.zip", inner)]))),
    ]);
    folder.write("all.zip", download);
    let mut expected = vec![("good", "plays"), ("deep", "within each other")];
    expected.extend(["up", "absolute", "direct", "link"].map(|name| (name, "leads out")));
    expected.extend(["many", "large"].map(|name| (name, "too large")));
    assert_fates(&folder.run(&gauntlet("all.zip")), &expected);
    assert!(!outside.exists());
}

#[test]
fn a_download_that_cannot_be_read_is_the_teachers_error() {
    let folder = Folder::new();
    folder.write("t.yaml", gauntlet("all.zip"));
    for (content, words) in [(b"<html>".into(), "is damaged"), (zip(&[(".x", "")]), "no hand-in")] {
        folder.write("all.zip", content);
        folder.arena("check t.yaml").refused(&["line 1", "all.zip", words]);
    }
}

#[test]
fn a_command_with_a_placeholder_makes_an_agent_of_each_file() {
    let folder = Folder::new();
    folder.write("bot.sh", format!("grep -q weights \"$1\" || exit\n{SHELL_BOT}"));
    folder.write("nets/a.npz", "weights 1");
    folder.write("nets/b.npz", "weights 2");
    let yaml = "{game: tictactoe, schedule: gauntlet, games_per_match: 2,
        agents: [random, {each: nets/*.npz, command: [sh, bot.sh, '{}']}]}";
    assert_fates(&folder.run(yaml), &[("a", "plays"), ("b", "plays")]);
    folder.write("nets/b.npz", "weights 3");
    assert_eq!(folder.run(yaml)["games_played_now"], 2);
}
