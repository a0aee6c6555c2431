//! From bytes to text: gzip, byte-order marks and encodings.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use crate::life::control::Control;
use crate::life::error::{Error, Result};

const MAX_BYTES: usize = 400 << 20;
const GZIP: &[u8] = &[0x1f, 0x8b];

pub fn text(source: impl Read, control: &Control) -> Result<String> {
    let mut bytes = read_within_limit(source, control)?;
    // Twice, because web servers sometimes compress what is compressed already.
    for _ in 0..2 {
        if bytes.starts_with(GZIP) {
            bytes =
                read_within_limit(MultiGzDecoder::new(&bytes[..]), control).map_err(|error| {
                    match error {
                        Error::Io(cause) => Error::invalid(format!(
                            "its gzip compression is broken or cut short ({cause})"
                        )),
                        other => other,
                    }
                })?;
        }
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Error::invalid(
            "this is a zip archive; unpack it and open a pattern from inside",
        ));
    }
    let text = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] => utf32(&bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => utf32(&bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| mixed(error.as_bytes())),
    };
    if text.len() > MAX_BYTES {
        Err(too_large())
    } else {
        Ok(text)
    }
}

fn too_large() -> Error {
    Error::TooLarge(format!(
        "the limit for a pattern's text, unpacked, is {} MiB",
        MAX_BYTES >> 20
    ))
}

fn read_within_limit(mut source: impl Read, control: &Control) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while source.by_ref().take(1 << 22).read_to_end(&mut bytes)? > 0 {
        control.check()?;
        if bytes.len() > MAX_BYTES {
            return Err(too_large());
        }
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units)
        .map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&four| char::from_u32(unit(four)).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

/// UTF-8 where it is valid, and Latin-1 where it is not.
fn mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        if text.len() > MAX_BYTES {
            break;
        }
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text
}
