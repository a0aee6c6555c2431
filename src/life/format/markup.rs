//! Takes away what forums, mail and editors wrap round a pattern, and splits the rest into lines.

/// Stands where a tag was: it ends a line without counting as one, so line numbers stay true.
const SOFT_BREAK: char = '\r';

/// These style text without breaking it.
const INLINE_TAGS: [&str; 10] = [
    "b", "i", "u", "em", "strong", "span", "font", "color", "size", "wbr",
];

pub fn is_web_page(text: &str) -> bool {
    let start = text.trim_start_matches(|sign: char| sign.is_whitespace() || sign == '\u{feff}');
    ["<!doctype", "<html", "<head", "<body", "<?xml"]
        .iter()
        .any(|tag| strip_prefix_any_case(start, tag).is_some())
}

pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// Signs of no width, which editors and web pages slip into text. Reading drops them.
pub fn is_invisible(sign: char) -> bool {
    matches!(
        sign,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}'
    )
}

pub fn cleaned(mut text: String) -> String {
    if text.contains('\r') {
        // Converting a Windows file a second time doubles its carriage returns.
        let is_reversed = text
            .find("\n\r")
            .is_some_and(|at| text.find('\r') == Some(at + 1));
        for ending in [if is_reversed { "\n\r" } else { "\r\r\n" }, "\r\n", "\r"] {
            text = text.replace(ending, "\n");
        }
    }
    if !text.is_ascii() {
        text.retain(|sign| !is_invisible(sign));
        text = text.replace(['\u{2028}', '\u{2029}'], "\n");
        // In a file with real line ends, this is Windows' ellipsis after a wrong conversion.
        if !text.contains('\n') {
            text = text.replace('\u{85}', "\n");
        }
    }
    text.truncate(
        text.trim_end_matches(|sign: char| sign.is_control() || sign.is_whitespace())
            .len(),
    );
    let is_marked = |line: &str| {
        let has_signs = line.bytes().fold(false, |any, byte| {
            any | (byte == b'[')
                | (byte == b'<')
                | (byte == b'>')
                | (byte == b'`')
                | (byte == b'&')
                | !byte.is_ascii()
        });
        has_signs || strip_prefix_any_case(line.trim_start(), "code:").is_some()
    };
    if !Lines::new(&text).any(|line| is_marked(&line.onward.rest[..line.indent + line.text.len()]))
    {
        return text;
    }
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if is_marked(line) {
            clean_line(line, &mut clean)
        } else {
            clean.push_str(line)
        }
    }
    clean
}

fn clean_line(line: &str, clean: &mut String) {
    let mut rest = line;
    while let Some(quoted) = [">", "&gt;", "code: select all"]
        .iter()
        .find_map(|lead| strip_prefix_any_case(rest.trim_start_matches([' ', '\t']), lead))
    {
        rest = quoted;
    }
    let is_comment = |text: &str| text.trim_start().starts_with(['#', '!']);
    let (mut in_comment, mut has_text) = (is_comment(rest), false);
    // Tags in a row make one break, and none at either end of the line.
    let mut after_tag = false;
    while let Some(sign) = rest.chars().next() {
        // A comment is its writer's text, and only a line break in HTML ends it early.
        let is_markup = !in_comment || strip_prefix_any_case(rest, "<br").is_some();
        let (replacement, length) = match sign {
            '`' if is_markup => (Some(SOFT_BREAK), 1),
            '<' | '[' if is_markup && let Some((name, length)) = tag(rest) => (
                Some(SOFT_BREAK).filter(|_| {
                    !INLINE_TAGS
                        .iter()
                        .any(|inline| inline.eq_ignore_ascii_case(name))
                }),
                length,
            ),
            '&' if is_markup && let Some((sign, length)) = entity(rest) => (Some(sign), length),
            '\u{2212}' if is_markup => (Some('-'), sign.len_utf8()),
            _ if is_markup && !sign.is_ascii() && sign.is_whitespace() => {
                (Some(' '), sign.len_utf8())
            }
            _ => (Some(sign), sign.len_utf8()),
        };
        rest = &rest[length..];
        match replacement {
            Some(SOFT_BREAK) => (after_tag, in_comment) = (true, is_comment(rest)),
            Some(' ' | '\t') if after_tag => {}
            Some(sign) => {
                clean.extend(
                    (std::mem::take(&mut after_tag) && has_text && sign != '\n')
                        .then_some(SOFT_BREAK),
                );
                clean.push(sign);
                has_text |= !sign.is_whitespace();
            }
            None => {}
        }
    }
}

/// The name and length of the tag that the text starts with.
fn tag(text: &str) -> Option<(&str, usize)> {
    let (close, ends_name) = if text.starts_with('<') {
        (b'>', " /")
    } else {
        (b']', " =:")
    };
    let end = text
        .bytes()
        .take(300)
        .skip(1)
        .position(|byte| byte == close || byte == text.as_bytes()[0])?
        + 1;
    let name = text[1..end]
        .trim_start_matches('/')
        .split(|sign| ends_name.contains(sign))
        .next()?;
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|sign| sign.is_ascii_alphanumeric());
    (is_name && !name.eq_ignore_ascii_case("m2") && text.as_bytes()[end] == close)
        .then_some((name, end + 1))
}

fn entity(text: &str) -> Option<(char, usize)> {
    let known = [
        ("&nbsp;", ' '),
        ("&#36;", '$'),
        ("&#036;", '$'),
        ("&#33;", '!'),
        ("&#61;", '='),
        ("&amp;", '&'),
    ];
    known
        .into_iter()
        .find(|(name, _)| text.starts_with(name))
        .map(|(name, sign)| (sign, name.len()))
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Without the space at either end.
    pub text: &'a str,
    pub indent: usize,
    /// This line, and all that follow.
    pub onward: Lines<'a>,
}

impl<'a> Line<'a> {
    pub fn number(&self) -> usize {
        self.onward.number
    }

    /// The word and the rest of a line such as `#RULE 23/3`.
    pub fn directive(&self) -> Option<(&'a str, &'a str)> {
        let text = self.text.strip_prefix('#')?;
        let (word, rest) = text.split_at(
            text.find(|sign: char| !sign.is_ascii_alphabetic())
                .unwrap_or(text.len()),
        );
        Some((word, rest.trim()))
    }

    /// The letter and the rest of a line such as `#C text`, where the space may be missing.
    pub fn tag(&self) -> Option<(char, &'a str)> {
        let text = self.text.strip_prefix('#')?;
        Some(match text.chars().next() {
            Some(letter) if letter.is_ascii_alphabetic() => (letter, text[1..].trim()),
            _ => ('C', text.trim()),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lines<'a> {
    pub rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            number: 1,
        }
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// The same lines from `tail`, which must be an end of them.
    pub fn skipped_to(self, tail: &'a str) -> Self {
        let skipped = &self.rest[..self.rest.len() - tail.len()];
        Self {
            rest: tail,
            number: self.number + skipped.matches('\n').count(),
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        // Whole chunks first, without an early exit inside one, so that the search is vectorised.
        let chunks = self.rest.as_bytes().chunks_exact(32);
        let clear = 32
            * chunks
                .take_while(|chunk| !chunk.iter().fold(false, |any, byte| any | is_break(byte)))
                .count();
        let end = self.rest.as_bytes()[clear..]
            .iter()
            .position(is_break)
            .map_or(self.rest.len(), |at| clear + at);
        let (onward, (whole, rest)) = (*self, self.rest.split_at(end));
        self.number += usize::from(rest.starts_with('\n'));
        self.rest = rest.get(1..).unwrap_or_default();
        Some(Line {
            text: whole.trim(),
            indent: whole.len() - whole.trim_start().len(),
            onward,
        })
    }
}

/// Searches the lines ahead, and remembers how far that led.
///
/// At each line of words, a reader asks whether more data follows. To search afresh every time
/// would take quadratic time on a long stretch of words.
#[derive(Default)]
pub struct Lookahead {
    /// How many bytes of text were left at the line that was found last.
    found_at: Option<usize>,
}

impl Lookahead {
    /// Whether `search` finds a line among `following`. It must be the same search each time, and
    /// is only run once the line that it last found has been passed.
    pub fn finds<'a>(
        &mut self,
        following: Lines<'a>,
        search: impl FnOnce(Lines<'a>) -> Option<Line<'a>>,
    ) -> bool {
        let is_still_ahead = self
            .found_at
            .is_some_and(|left| left <= following.rest.len());
        if !is_still_ahead {
            self.found_at = search(following).map(|line| line.onward.rest.len());
        }
        self.found_at.is_some()
    }
}
