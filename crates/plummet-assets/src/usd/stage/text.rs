//! Turns the bytes of a text layer into text that `openusd` parses.

use openusd::{sdf, usda};
use plummet_core::Result;

use super::{MAX_DEPTH, damaged, invalid, too_deep};

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Anything else is taken for Latin-1, and the flag says so.
pub(super) fn decode(bytes: Vec<u8>) -> Result<(String, bool)> {
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = units.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map(|text| (text, false)).map_err(damaged)
    };
    match bytes.as_slice() {
        [0xFF, 0xFE, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => utf16(units, u16::from_be_bytes),
        _ => Ok(match String::from_utf8(bytes) {
            Ok(text) => (text, false),
            Err(error) => (error.as_bytes().iter().copied().map(char::from).collect(), true),
        }),
    }
}

/// Bounds the nesting, and respells what USD allows and `openusd` does not: `//` comments, `.5` and `5.`.
/// Lines keep their numbers.
pub(super) fn tidy(text: &str) -> Result<String> {
    let text = text.trim_start_matches('\u{FEFF}');
    check_header(text.trim_start())?;
    // `openusd` takes a header with anything after the version, even a space, for a comment.
    let (blank, header) = text.split_at(text.len() - text.trim_start().len());
    let (header, mut rest) = header.split_at(piece_length(header, '#'));
    let mut tidied = format!("{blank}#usda {}", header.split_whitespace().nth(1).unwrap_or_default());
    let mut depth = 0_usize;
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(piece_length(rest, first));
        match first {
            '(' | '[' | '{' if depth == MAX_DEPTH => return Err(too_deep()),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '/' if piece.starts_with("//") => tidied.push('#'),
            _ => {}
        }
        let (digit_before, digit_after) = (tidied.ends_with(is_digit), after.starts_with(is_digit));
        match piece {
            "." if digit_after && !digit_before => tidied.push_str("0."),
            "." if digit_before && !digit_after && ends_in_number(&tidied) => tidied.push_str(".0"),
            _ => tidied.push_str(piece),
        }
        rest = after;
    }
    Ok(tidied)
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Tells `5.` from the `body1.` of `body1.timeSamples`.
fn ends_in_number(text: &str) -> bool {
    !text.trim_end_matches(is_digit).ends_with(|before: char| before.is_alphabetic() || before == '_')
}

fn check_header(text: &str) -> Result<()> {
    if text.is_empty() {
        Err(invalid("the file is empty"))
    } else if text.starts_with("version https://git-lfs") {
        Err(invalid("it is a Git LFS pointer: fetch the file itself with `git lfs pull`"))
    } else if !text.starts_with("#usda") {
        Err(invalid("it is not a USD file, or its start is damaged: it begins with neither #usda nor PXR-USDC"))
    } else {
        Ok(())
    }
}

/// The length of the comment, string or path that starts the text, or else of its first character.
fn piece_length(text: &str, first: char) -> usize {
    const QUOTES: [(&str, &str); 8] = [
        ("\"\"\"", "\"\"\""),
        ("'''", "'''"),
        ("@@@", "@@@"),
        ("\"", "\""),
        ("'", "'"),
        ("@", "@"),
        ("<", ">"),
        ("/*", "*/"),
    ];
    if first == '#' || text.starts_with("//") {
        return text.find(['\n', '\r']).unwrap_or(text.len());
    }
    let quote = QUOTES.iter().find(|(open, _)| "\"'@</".contains(first) && text.starts_with(open));
    let Some((open, close)) = quote else { return first.len_utf8() };
    let escapes = matches!(first, '"' | '\'');
    let mut at = open.len();
    while let Some(rest @ [next, ..]) = text.as_bytes().get(at..) {
        if rest.starts_with(close.as_bytes()) {
            return at + close.len();
        }
        at += if escapes && *next == b'\\' { 2 } else { 1 };
    }
    text.len()
}

pub(super) fn parse(text: &str) -> Result<sdf::Data> {
    let mut parser = usda::parser::Parser::new(text);
    parser.parse().map(sdf::Data::from_specs).map_err(|error| {
        let line = parser.last_error_highlight().map_or(1, |place| place.line);
        // The lexer's own error prints as "()", and is placed at the last token that it could read.
        match format!("{error:#}") {
            cause if cause.ends_with("()") => {
                damaged(format_args!("line {line} or just after: a stray character or an unclosed quote"))
            }
            cause => damaged(format_args!("line {line}: {cause}")),
        }
    })
}
