//! Compiles the C with the flags of `impl/flags.mk`, at `-O2` whatever the profile.
//!
//! `impl` is a link to the library's folder, so that `cargo vendor` takes the C along.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The lines of `flags.mk`, and the conditions that hold for this build.
struct Flags<'a> {
    lines: BTreeMap<&'a str, &'a str>,
    conditions: Vec<&'static str>,
}

impl<'a> Flags<'a> {
    fn read(text: &'a str, conditions: Vec<&'static str>) -> Self {
        let lines = text.lines().filter_map(|line| line.strip_prefix("flags/")?.split_once(" := "));
        Self { lines: lines.collect(), conditions }
    }

    fn of_object(&self, name: &str, tier: Option<&str>) -> Vec<&'a str> {
        let keys = tier.map_or(vec!["all", name], |tier| vec!["all", "kernels", tier, name]);
        let variants = |key: &str| {
            let conditional = self.conditions.iter().map(|condition| format!("{key}/{condition}"));
            [key.to_owned()].into_iter().chain(conditional).collect::<Vec<_>>()
        };
        let found = keys.into_iter().flat_map(variants).filter_map(|key| self.lines.get(&*key));
        found.flat_map(|flags| flags.split_whitespace()).collect()
    }
}

fn sources() -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for folder in fs::read_dir("impl")? {
        let folder = folder?.path();
        if folder.is_dir() {
            for file in fs::read_dir(folder)? {
                found.push(file?.path());
            }
        }
    }
    found.retain(|path| path.extension().is_some_and(|ending| ending == "c"));
    found.sort();
    Ok(found)
}

/// The name and the tier of each object that is made from a source.
fn objects_of(source: &Path, is_x86: bool) -> Vec<(String, Option<&'static str>)> {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    if let Some(start) = stem.strip_suffix(".tier") {
        let tiers: &[_] = if is_x86 { &["portable", "avx2"] } else { &["portable"] };
        return tiers.iter().map(|&tier| (format!("{start}.{tier}"), Some(tier))).collect();
    }
    let tier = ["avx512", "ifma"].into_iter().find(|tier| stem.ends_with(&format!(".{tier}")));
    vec![(stem.into_owned(), tier)]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=impl");
    if env::var("CARGO_CFG_UNIX").is_err() || env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? != "64" {
        println!("cargo::error=provec needs GCC or Clang, for a 64-bit Unix");
        return Ok(());
    }

    // Nothing of the profile reaches the C, so it gives the machine code that make does.
    let mut common = cc::Build::new();
    common.include("impl").opt_level(2).debug(false).force_frame_pointer(false);
    common.warnings(false).inherit_rustflags(false);
    common.flags(["-fno-function-sections", "-fno-data-sections"]);

    let is_x86 = env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64";
    let conditions = [
        ("elf", env::var("CARGO_CFG_TARGET_VENDOR")? != "apple"),
        ("gcc", common.try_get_compiler()?.is_like_gnu()),
        ("x86", is_x86),
    ];
    let holding = conditions.into_iter().filter_map(|(name, holds)| holds.then_some(name));
    let text = fs::read_to_string("impl/flags.mk")?;
    let flags = Flags::read(&text, holding.collect());

    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for source in sources()? {
        for (name, tier) in objects_of(&source, is_x86) {
            groups.entry((tier, flags.of_object(&name, tier))).or_default().push(source.clone());
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut library = common.clone();
    for ((tier, flags), sources) in groups {
        let mut group = common.clone();
        group.out_dir(out.join(tier.unwrap_or("common"))).flags(flags).files(sources);
        library.objects(group.try_compile_intermediates()?);
    }
    Ok(library.try_compile("provec")?)
}
