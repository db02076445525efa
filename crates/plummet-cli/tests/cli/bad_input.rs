use crate::{CUBE, Folder};
use std::path::Path;

/// Hours of work, so a test that passes it ends only if nothing is simulated.
const FOR_EVER: &str = "--steps 1000000000000";

#[test]
fn a_bad_file_is_named_with_the_cause() {
    let reference = "#usda 1.0\ndef Xform \"Part\" (prepend references = @gone.usda@</Thing>) {}\n";
    let cases: [(&str, Vec<u8>, &str); 8] = [
        ("empty.usda", Vec::new(), "is empty"),
        ("cut.usda", CUBE[..200].into(), "line"),
        ("noise.usdc", [&b"PXR-USDC\0\x08\0\0\0\0\0\0"[..], &[0xA7; 300]].concat(), "damaged"),
        ("noise.usdz", [&b"PK\x03\x04"[..], &[0x51; 300]].concat(), "damaged"),
        ("letter.usd", b"Dear reader".into(), "not a USD"),
        ("lost.usda", reference.into(), "gone.usda"),
        ("nan.usda", CUBE.replace("size = 20", "size = nan").into(), "size"),
        ("zero.usda", CUBE.replace("size = 20", "size = 0").into(), "size"),
    ];
    let folder = Folder::new();
    for command in ["run", "inspect"] {
        folder.refuse(&format!("{command} missing.usda"), 1, &["missing.usda", "no such file"]);
        for (name, contents, cause) in &cases {
            folder.write(name, contents).refuse(&format!("{command} {name}"), 1, &[name, cause]);
        }
    }
}

#[test]
#[ignore = "needs PLUMMET_TEST_DATA"]
fn no_changed_byte_or_cut_in_a_binary_file_brings_the_command_down() {
    let data = std::env::var("PLUMMET_TEST_DATA").unwrap();
    let sources =
        Path::new(&data).join("usd").read_dir().unwrap().filter_map(|source| source.unwrap().path().read_dir().ok());
    let files = sources.flatten().filter_map(|file| std::fs::read(file.unwrap().path()).ok());
    let whole =
        files.filter(|bytes| bytes.starts_with(b"PXR-USDC")).min_by_key(|bytes| (bytes.len(), bytes.clone())).unwrap();
    let (folder, mut refused) = (Folder::new(), 0);
    for i in 0..200 {
        let (mut bytes, at) = (whole.clone(), i * whole.len() / 200);
        bytes[at] ^= 0x80 | i as u8;
        let output = folder.write("bad.usdc", &bytes).run("run bad.usdc --steps 2");
        let message = String::from_utf8_lossy(&output.stderr);
        let named = output.status.code() == Some(1) && message.contains("bad.usdc");
        assert!((output.status.success() || named) && !message.contains("panicked"), "byte {at}: {message}");
        refused += usize::from(named);
        if i % 10 == 0 {
            folder.write("cut.usdc", &whole[..at]).refuse("run cut.usdc --steps 2", 1, &["cut.usdc"]);
        }
    }
    assert!(refused > 20);
}

#[test]
fn what_is_unknown_is_refused_before_the_run_with_a_list_of_what_is_valid() {
    let folder = Folder::new();
    let refuse = |line: &str, status, words: &[&str]| folder.refuse(&format!("run {line} {FOR_EVER}"), status, words);
    refuse("stak", 1, &["stak", "stack, tumble", ".usdz"]);
    refuse("stack --param row=3", 1, &["\"row\"", "rows", "speed"]);
    refuse("stack --param rows=many", 1, &["rows", "from 2 to 100"]);
    refuse("stack --param speed=NaN", 1, &["speed", "from 2 to 60"]);
    refuse("stack --out a.avi", 2, &["a.avi", ".png, .gif, .mp4, .glb, .usda or .plummet"]);
    refuse("stack --simd mmx", 2, &["mmx", "baseline"]);
    refuse("stack --out a.mp4 --size 101x100", 1, &["a.mp4", "even"]);
    refuse("stack --out a.gif --fps 60", 1, &["a.gif", "50"]);
    for flag in ["--out", "--trace", "--record-take"] {
        refuse(&format!("stack {flag} nowhere/a.png"), 1, &["cannot write nowhere/a.png"]);
    }
    for flags in ["--hz 0", "--hz nan", "--threads 0", "--substeps 0", "--size 0x0", "--ground inf", "--seconds 1"] {
        refuse(&format!("stack {flags}"), 2, &[flags.split(' ').next().unwrap()]);
    }
    assert_eq!(folder.files(), 0);
}

#[test]
fn a_run_never_writes_over_its_own_input_or_one_file_twice() {
    let folder = Folder::new();
    folder.write("cube.usda", CUBE).refuse("run cube.usda --out ./cube.usda", 1, &["cube.usda", "reads it"]);
    folder.refuse("run stack --out a.png --trace ./a.png", 1, &["a.png", "twice"]);
    assert_eq!((folder.read("cube.usda"), folder.files()), (CUBE.into(), 1));
}
