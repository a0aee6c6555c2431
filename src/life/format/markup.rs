//! Takes away what forums, mail and editors wrap round a pattern.
//!
//! That is odd line ends, invisible signs, `>` quoting, code fences, and the tags and entities of
//! HTML and of forums. A tag that breaks a line becomes a [`SOFT_BREAK`], so that errors still name
//! the line that the player sees. Comments are their writer's own text, and stay as they are.

use super::lines::{SOFT_BREAK, strip_prefix_any_case};

const WEB_PAGE_STARTS: [&str; 5] = ["<!doctype", "<html", "<head", "<body", "<?xml"];
/// What phpBB puts before a block of code, which is copied along with it.
const CODE_LABEL: &str = "code: select all";
/// What may stand at the start of a line, any number of times.
const QUOTE_MARKS: [&str; 3] = [">", "&gt;", CODE_LABEL];
/// These style text without breaking it.
const INLINE_TAGS: [&str; 10] = [
    "b", "i", "u", "em", "strong", "span", "font", "color", "size", "wbr",
];
/// The entities that web pages use for the signs of a pattern.
const ENTITIES: [(&str, char); 6] = [
    ("&nbsp;", ' '),
    ("&#36;", '$'),
    ("&#036;", '$'),
    ("&#33;", '!'),
    ("&#61;", '='),
    ("&amp;", '&'),
];
/// A bracket that is not closed within this many bytes starts no tag.
const LONGEST_TAG: usize = 300;
/// The typographer's minus, which word processors put before numbers.
const MINUS_SIGN: char = '\u{2212}';
/// The line end of mainframes.
const NEXT_LINE: char = '\u{85}';

/// Whether the text starts as a whole HTML or XML document does.
pub fn is_web_page(text: &str) -> bool {
    let start = text.trim_start_matches(|sign: char| sign.is_whitespace() || is_invisible(sign));
    let starts_with = |tag| strip_prefix_any_case(start, tag).is_some();
    WEB_PAGE_STARTS.into_iter().any(starts_with)
}

/// Signs of no width, which editors and web pages slip into text. Reading drops them.
pub fn is_invisible(sign: char) -> bool {
    matches!(
        sign,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}'
    )
}

/// The text without its wrapping, ready to be split into lines. Text that has none is not copied.
pub fn cleaned(text: String) -> String {
    let mut text = with_plain_line_ends(text);
    // Old files end in Ctrl+Z, or are padded with zeros.
    let trimmed = text.trim_end_matches(|sign: char| sign.is_control() || sign.is_whitespace());
    text.truncate(trimmed.len());

    if !text.split_inclusive('\n').any(may_have_markup) {
        return text;
    }
    let mut clean = String::with_capacity(text.len());
    let mut in_table = false;
    for line in text.split_inclusive('\n') {
        in_table |= line.trim_start().starts_with("@RULE");
        if may_have_markup(line) {
            push_without_markup(line, in_table, &mut clean);
        } else {
            clean.push_str(line);
        }
    }
    clean
}

/// Makes every line end a `\n`, and drops the invisible signs.
fn with_plain_line_ends(mut text: String) -> String {
    if let Some(first_return) = text.find('\r') {
        // Some systems put the return last. Converting a Windows file again doubles its returns.
        let is_reversed = text[..first_return].ends_with('\n');
        let odd_ending = if is_reversed { "\n\r" } else { "\r\r\n" };
        for ending in [odd_ending, "\r\n", "\r"] {
            text = text.replace(ending, "\n");
        }
    }
    if !text.is_ascii() {
        text.retain(|sign| !is_invisible(sign));
        text = text.replace(['\u{2028}', '\u{2029}'], "\n");
        // In a file with real line ends, this is Windows' ellipsis after a wrong conversion.
        if !text.contains('\n') {
            text = text.replace(NEXT_LINE, "\n");
        }
    }
    text
}

/// A quick test that most lines of most files fail.
fn may_have_markup(line: &str) -> bool {
    // With no early exit and no branch, the compiler tests many bytes at once.
    let is_suspect = |byte: u8| {
        let is_bracket = (byte == b'[') | (byte == b'<') | (byte == b'>');
        is_bracket | (byte == b'`') | (byte == b'&') | !byte.is_ascii()
    };
    let has_suspect = line.bytes().fold(false, |any, byte| any | is_suspect(byte));
    has_suspect || strip_prefix_any_case(line.trim_start(), CODE_LABEL).is_some()
}

/// What a stretch of a line stands for.
enum Markup {
    /// A sign, written as itself or in some other way.
    Sign(char),
    /// A tag or a code fence that ends a line.
    Break,
    /// A tag that only styles the text.
    Style,
}

/// In a rule table, a comment may begin anywhere in the line.
fn push_without_markup(line: &str, in_table: bool, clean: &mut String) {
    let is_comment = |text: &str| text.trim_start().starts_with(['#', '!']);
    let mut rest = without_quote_marks(line);
    let mut in_comment = is_comment(rest);
    let mut has_text = false;
    // Tags in a row make one break, and none at either end of the line.
    let mut owes_break = false;

    while let Some(sign) = rest.chars().next() {
        // Only a line break in HTML ends a comment early.
        let (markup, length) = if in_comment && strip_prefix_any_case(rest, "<br").is_none() {
            (Markup::Sign(sign), sign.len_utf8())
        } else {
            markup_at(rest, sign)
        };
        rest = &rest[length..];
        match markup {
            Markup::Style => {}
            Markup::Break => {
                owes_break = true;
                in_comment = is_comment(rest);
            }
            Markup::Sign(' ' | '\t') if owes_break => {}
            Markup::Sign(sign) => {
                if owes_break && has_text && sign != '\n' {
                    clean.push(SOFT_BREAK);
                }
                owes_break = false;
                clean.push(sign);
                has_text |= !sign.is_whitespace();
                in_comment |= in_table && sign == '#';
            }
        }
    }
}

fn without_quote_marks(mut line: &str) -> &str {
    loop {
        let start = line.trim_start_matches([' ', '\t']);
        let after_mark = |mark| strip_prefix_any_case(start, mark);
        match QUOTE_MARKS.into_iter().find_map(after_mark) {
            Some(quoted) => line = quoted,
            None => return line,
        }
    }
}

/// What `text` starts with, and how many bytes of it that takes. `first` is its first sign.
fn markup_at(text: &str, first: char) -> (Markup, usize) {
    if let Some((name, length)) = tag_at(text) {
        let is_inline = INLINE_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        let markup = if is_inline {
            Markup::Style
        } else {
            Markup::Break
        };
        return (markup, length);
    }
    if first == '&'
        && let Some(&(name, sign)) = ENTITIES.iter().find(|(name, _)| text.starts_with(name))
    {
        return (Markup::Sign(sign), name.len());
    }
    let markup = match first {
        '`' => Markup::Break,
        MINUS_SIGN => Markup::Sign('-'),
        _ if first.is_whitespace() && !first.is_ascii() => Markup::Sign(' '),
        _ => Markup::Sign(first),
    };
    (markup, first.len_utf8())
}

/// The name and length of the tag that the text starts with, such as `<br/>` or `[size=9]`.
fn tag_at(text: &str) -> Option<(&str, usize)> {
    let bytes = text.as_bytes();
    let open = bytes[0];
    let (close, name_ends) = match open {
        b'<' => (b'>', " /"),
        b'[' => (b']', " =:"),
        _ => return None,
    };
    let reach = bytes.len().min(LONGEST_TAG);
    let end = (1..reach).find(|&at| bytes[at] == open || bytes[at] == close)?;
    if bytes[end] != close {
        return None;
    }
    let inside = text[1..end].trim_start_matches('/');
    let name = inside.split(|sign| name_ends.contains(sign)).next()?;
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|sign| sign.is_ascii_alphanumeric());
    // A macrocell file starts with what looks like a tag.
    let is_signature = name.eq_ignore_ascii_case("m2");
    (is_name && !is_signature).then_some((name, end + 1))
}
