//! Takes away what forums, mail and editors wrap round a pattern, and splits the rest into lines.

/// Stands where a tag was: it ends a line without counting as one, so line numbers stay true.
const SOFT_BREAK: char = '\r';

pub fn is_web_page(text: &str) -> bool {
    let start = text.trim_start_matches(|sign: char| sign.is_whitespace() || sign == '\u{feff}');
    ["<!doctype", "<html", "<head", "<body", "<?xml"].iter().any(|tag| strip_prefix_any_case(start, tag).is_some())
}

pub fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

pub fn cleaned(mut text: String) -> String {
    if text.contains('\r') {
        // Converting a Windows file a second time doubles its carriage returns.
        for ending in ["\r\r\n", "\r\n", "\r"] {
            text = text.replace(ending, "\n");
        }
    }
    if !text.is_ascii() {
        text.retain(|sign| !matches!(sign, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}'));
        text = text.replace(['\u{2028}', '\u{2029}'], "\n");
        // In a file with real line ends, this is Windows' ellipsis read as Latin-1.
        if !text.contains('\n') {
            text = text.replace('\u{85}', "\n");
        }
    }
    text.truncate(text.trim_end_matches(|sign: char| sign.is_control() || sign.is_whitespace()).len());
    if text.is_ascii() && !['[', '<', '>', '`', '&'].iter().any(|&sign| text.contains(sign)) {
        return text;
    }
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        clean_line(line, &mut clean);
    }
    clean
}

fn clean_line(line: &str, clean: &mut String) {
    let mut rest = line;
    while let Some(quoted) = rest.trim_start_matches([' ', '\t']).strip_prefix('>') {
        rest = quoted;
    }
    let is_comment = |text: &str| text.trim_start().starts_with(['#', '!']);
    let mut in_comment = is_comment(rest);
    while let Some(sign) = rest.chars().next() {
        // A comment is its writer's text, and only a line break in HTML ends it early.
        let is_markup = !in_comment || strip_prefix_any_case(rest, "<br").is_some();
        let (replacement, length) = match sign {
            '`' if is_markup => (SOFT_BREAK, 1),
            '<' | '[' if is_markup && let Some(length) = tag_length(rest) => (SOFT_BREAK, length),
            '&' if is_markup && let Some(found) = entity(rest) => found,
            '\u{2212}' if is_markup => ('-', sign.len_utf8()),
            _ if is_markup && !sign.is_ascii() && sign.is_whitespace() => (' ', sign.len_utf8()),
            _ => (sign, sign.len_utf8()),
        };
        clean.push(replacement);
        rest = &rest[length..];
        if replacement == SOFT_BREAK {
            // A tag that ends its line adds nothing to the break that follows.
            if rest.starts_with('\n') {
                clean.pop();
            }
            in_comment = is_comment(rest);
        }
    }
}

fn tag_length(text: &str) -> Option<usize> {
    let close = if text.starts_with('<') { b'>' } else { b']' };
    let end = text.bytes().take(300).skip(1).position(|byte| byte == close || byte == text.as_bytes()[0])? + 1;
    let name = text[1..end].trim_start_matches('/').split([' ', '=', '/', ':']).next()?;
    let is_tag = name.starts_with(|first: char| first.is_ascii_alphabetic()) && !name.eq_ignore_ascii_case("m2");
    (is_tag && text.as_bytes()[end] == close).then_some(end + 1)
}

fn entity(text: &str) -> Option<(char, usize)> {
    let known = [("&nbsp;", ' '), ("&#36;", '$'), ("&#036;", '$'), ("&#33;", '!'), ("&#61;", '='), ("&amp;", '&')];
    known.into_iter().find(|(name, _)| text.starts_with(name)).map(|(name, sign)| (sign, name.len()))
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
        let (word, rest) = text.split_at(text.find(|sign: char| !sign.is_ascii_alphabetic()).unwrap_or(text.len()));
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
        Self { rest: text, number: 1 }
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// The same lines from `tail`, which must be an end of them.
    pub fn skipped_to(self, tail: &'a str) -> Self {
        let skipped = &self.rest[..self.rest.len() - tail.len()];
        Self { rest: tail, number: self.number + skipped.matches('\n').count() }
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
        let clear = 32 * chunks.take_while(|chunk| !chunk.iter().fold(false, |any, byte| any | is_break(byte))).count();
        let end = self.rest.as_bytes()[clear..].iter().position(is_break).map_or(self.rest.len(), |at| clear + at);
        let (onward, (whole, rest)) = (*self, self.rest.split_at(end));
        self.number += usize::from(rest.starts_with('\n'));
        self.rest = rest.get(1..).unwrap_or_default();
        Some(Line { text: whole.trim(), indent: whole.len() - whole.trim_start().len(), onward })
    }
}
