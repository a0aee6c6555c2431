//! The arguments that say which board to use, and under which rule.

use std::io::stdin;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::error::ErrorKind;
use directories::ProjectDirs;
use same_file::Handle;

use super::engine::EngineOptions;
use crate::cli::output::{usage_error, warn, with_progress};
use crate::life::control::Control;
use crate::life::engine::MemoryBudget;
use crate::life::error::{Error, Result};
use crate::life::format::{self, is_same_file};
use crate::life::game::{self, GameOrPattern};
use crate::life::library;
use crate::life::pattern::Pattern;
use crate::life::pattern::seeding::{Seeding, fresh_seed};
use crate::life::rule::{Rule, RuleFolders, RuleSources};
use crate::life::search::{Soup, SoupSeries, SoupSymmetry};
use crate::life::text::{parse_count, quoted};

/// The arguments that name a board (a file, an apgcode, a built-in pattern, a random board or a
/// soup) and its rule.
#[derive(Args)]
pub struct SourceOptions {
    /// A pattern file, a stored .game, an apgcode such as xq4_153, or - for standard input
    #[arg(value_name = "SOURCE", group = "board")]
    file: Option<PathBuf>,
    /// A built-in pattern
    #[arg(long, value_name = "NAME", group = "board")]
    pattern: Option<String>,
    /// A random board of this size
    #[arg(long, value_name = "WxH", groups = ["board", "seeded"], value_parser = parse_size)]
    random: Option<(u32, u32)>,
    /// The soup of `search` that has this number, with --seed and any --symmetry
    #[arg(long, value_name = "N", groups = ["board", "seeded"], requires = "seed")]
    #[arg(value_parser = parse_count)]
    soup: Option<u64>,
    /// The share of a random board's cells that are alive [default: 0.5]
    #[arg(long, requires = "random", conflicts_with_all = ["file", "pattern", "soup"])]
    density: Option<f64>,
    /// The same seed gives the same cells: a number for --random [default: a new one], or any text
    /// for --soup
    #[arg(long, value_name = "SEED", requires = "seeded", conflicts_with_all = ["file", "pattern"])]
    seed: Option<String>,
    /// The symmetry of a random board or a soup: mirror, two-fold, four-fold or eight-fold, or
    /// Catagolue's name for one of those [default: none]
    #[arg(long, value_name = "NAME", requires = "seeded", conflicts_with_all = ["file", "pattern"])]
    symmetry: Option<SoupSymmetry>,
    /// The seed to use without `--seed`. It is drawn once, so the seed reported is the one used.
    #[arg(skip = fresh_seed(&mut rand::rng()))]
    fresh_seed: u64,
    /// The rule and board, in place of the pattern's own: B36/S23,
    /// B3/S23:P20,20 (dead border), B3/S23:T20,20 (torus)
    #[arg(long)]
    rule: Option<String>,
    /// A folder of .rule files, to search besides the pattern's own and the player's
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
}

/// Parses the value of `--random`, such as `64x64`, as a width and a height.
fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let Some((width, height)) = text.split_once(['x', 'X', '×']) else {
        return Err("expected a width and a height, as in 64x64");
    };
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Ok((width, height)),
        _ => Err("expected two whole numbers up to 65536, as in 64x64"),
    }
}

/// True if a file's name is `-`, which stands for standard input or standard output.
pub fn is_standard_stream(file: &Path) -> bool {
    file == Path::new("-")
}

/// Returns the apgcode that a source on the command line is, unless a file has that name.
fn as_apgcode(source: &Path) -> Option<&str> {
    let code = source.to_str().filter(|text| format::is_apgcode(text))?;
    (!source.exists() || source.is_dir()).then_some(code)
}

/// Parses the value of `--seed` for a random board. Exits with a usage error unless it is a number.
fn parse_random_seed(text: &str) -> u64 {
    text.parse().unwrap_or_else(|error| {
        let advice = format!(
            "invalid value {} for '--seed': {error}; '--random' needs a whole number",
            quoted(text)
        );
        usage_error(ErrorKind::ValueValidation, advice).exit()
    })
}

/// Returns the name by which an error refers to a file that is read, which may be `-`.
pub fn source_name(file: &Path) -> &Path {
    if is_standard_stream(file) {
        Path::new("standard input")
    } else {
        file
    }
}

/// Opens a pattern file, a stored game, an apgcode or standard input. A `rule` that is given
/// replaces the file's own, and a rule's table may be in the `folders`.
pub fn open_file(file: &Path, rule: Option<Rule>, folders: &RuleFolders) -> Result<GameOrPattern> {
    if is_standard_stream(file) {
        game::read(folders.sources(), stdin(), rule, &Control::default())
            .map_err(|error| error.in_file(source_name(file)))
    } else if let Some(code) = as_apgcode(file) {
        let pattern = format::read(code.as_bytes(), rule, &Control::default())?;
        Ok(GameOrPattern::Pattern(
            pattern.with_file_name_as_default(file),
        ))
    } else {
        with_progress("Opening", |control| {
            game::open(file, rule, folders, control)
        })
    }
}

/// True if standard input has been redirected from this file.
fn is_redirected_to_stdin(file: &Path) -> bool {
    // Opening a pipe to compare it may block, so only a regular file is tried.
    file.is_file()
        && Handle::stdin().is_ok_and(|stdin| Handle::from_path(file).is_ok_and(|own| own == stdin))
}

/// Returns the text of the rule table that a pattern file opens under, if it has one. A pipe is
/// left alone, since it can be read only once.
fn embedded_table(file: &Path, folders: &RuleFolders) -> Option<String> {
    let opened = file
        .is_file()
        .then(|| game::open(file, None, folders, &Control::default()))?;
    let rule = opened.ok()?.into_pattern().board.rule;
    rule.table_source().map(str::to_owned)
}

/// Returns the folders to search for rule files: those `given` with `--rules`, and then the
/// player's own. Fails if a given path is not a folder.
pub fn rule_folders(given: &[PathBuf]) -> Result<RuleFolders> {
    let mut folders = RuleFolders::default();
    for folder in given {
        if !folder.is_dir() {
            return Err(Error::invalid("--rules needs a folder").in_file(folder));
        }
        folders.add(folder);
    }
    if let Some(usual) = ProjectDirs::from("", "", "lifeboard") {
        folders.add(usual.data_dir().join("rules"));
    }
    Ok(folders)
}

impl SourceOptions {
    /// Returns the rule that `--rule` names, if it was given.
    pub fn rule(&self) -> Result<Option<Rule>> {
        self.rule_for(self.file())
    }

    /// Returns the rule that `--rule` names, for use with `file`. The rule's table is looked for in
    /// that file and beside it, as well as in the rule folders.
    fn rule_for(&self, file: Option<&Path>) -> Result<Option<Rule>> {
        let folders = self.rule_folders()?;
        let Some(text) = &self.rule else {
            return Ok(None);
        };
        let file = file.filter(|file| !is_standard_stream(file));
        let beside = file.map_or(folders.sources(), |file| folders.sources_beside(file));
        let found = Rule::parse_with(text, beside);
        if matches!(&found, Ok(rule) if rule.table_source().is_none()) {
            return found.map(Some);
        }
        // A rule table in the pattern file is preferred to any other table of the same name.
        let table = file.and_then(|file| embedded_table(file, &folders));
        let embedded = table.as_deref();
        Rule::parse_with(text, RuleSources { embedded, ..beside }).map(Some)
    }

    /// Returns the folders to search for rule files. Fails if a path given with `--rules` is not a
    /// folder.
    pub fn rule_folders(&self) -> Result<RuleFolders> {
        rule_folders(&self.rules)
    }

    /// Returns the pattern file that the command line names, which may be an apgcode, or `-` for
    /// standard input.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Returns the pattern file that the command line names, unless it is standard input or an
    /// apgcode.
    #[cfg(feature = "gui")]
    pub fn path(&self) -> Option<&Path> {
        self.file()
            .filter(|&path| !is_standard_stream(path) && as_apgcode(path).is_none())
    }

    /// Returns the source file's path, if writing to `output` would replace that file.
    pub fn file_replaced_by<'a>(&'a self, output: &'a Path) -> Option<&'a Path> {
        let file = self.file()?;
        if is_standard_stream(file) {
            return is_redirected_to_stdin(output).then_some(output);
        }
        is_same_file(file, output).then_some(file)
    }

    /// Returns the size, density, seed and symmetry of the random board that `--random` asks for,
    /// or `None` without that argument. Exits with a usage error if its seed is not a number.
    pub fn seeding(&self) -> Option<Seeding> {
        let (width, height) = self.random?;
        let usual = Seeding::default();
        Some(Seeding {
            width,
            height,
            density: self.density.unwrap_or(usual.density),
            seed: self
                .seed
                .as_deref()
                .map_or(self.fresh_seed, parse_random_seed),
            symmetry: self.symmetry.map_or(usual.symmetry, |named| named.kind),
        })
    }

    /// Returns the seed of the random board, if `--random` was given.
    pub fn seed(&self) -> Option<u64> {
        self.seeding().map(|seeding| seeding.seed)
    }

    /// Returns the soup that `--soup` asks for, or `None` without that argument.
    fn soup(&self) -> Option<Soup> {
        let number = self.soup?;
        let series = SoupSeries {
            seed: self.seed.clone()?,
            symmetry: self.symmetry.unwrap_or(SoupSymmetry::C1),
        };
        Some(series.soup(number))
    }

    /// Opens the board that the command line names, if any. A stored game keeps its history.
    pub fn open_if_given(&self) -> Result<Option<GameOrPattern>> {
        let rule = self.rule()?;
        let opened = if let Some(seeding) = self.seeding() {
            let rule = rule.unwrap_or_default();
            let memory = MemoryBudget::shared().limit();
            let pattern = with_progress("Seeding", |control| {
                seeding.generate_within(rule, memory, control)
            })?;
            GameOrPattern::Pattern(pattern)
        } else if let Some(soup) = self.soup() {
            GameOrPattern::Pattern(soup.pattern(rule.unwrap_or_default()))
        } else if let Some(name) = &self.pattern {
            GameOrPattern::Pattern(library::find(name)?.open(rule)?)
        } else if let Some(file) = self.file() {
            self.open_file(file)?
        } else {
            return Ok(None);
        };
        Ok(Some(opened))
    }

    /// Opens a pattern file, a stored game, an apgcode or standard input, under any rule that
    /// `--rule` names.
    pub fn open_file(&self, file: &Path) -> Result<GameOrPattern> {
        open_file(file, self.rule_for(Some(file))?, &self.rule_folders()?)
    }

    /// Returns the pattern for a subcommand, and prints its warnings and any seed that was drawn
    /// for it. Exits with a usage error if the arguments name no source.
    pub fn load(&self, engine: &EngineOptions) -> Result<Pattern> {
        // The memory limit is set first, because generating a random board must keep to it too.
        engine.apply_limits()?;
        let Some(pattern) = self.open_if_given()?.map(GameOrPattern::into_pattern) else {
            let advice = "give a pattern: a file, - for standard input, an apgcode, \
                          --pattern NAME, --random WxH or --soup N --seed TEXT";
            usage_error(ErrorKind::MissingRequiredArgument, advice).exit()
        };
        if self.random.is_some() && self.seed.is_none() {
            warn("seed", self.fresh_seed);
        }
        for warning in &pattern.warnings {
            warn("warning", warning);
        }
        Ok(pattern)
    }
}
