//! A file's bytes as a share code, and back.
//!
//! A code has only ASCII letters and digits, and the reader skips all else. So it survives line
//! breaks, quote marks and hyphens, and it has no `_` or `-` for a chat program to take as markup,
//! as base64 would.

use super::error::FormatError::{self, Damaged, Newer, NotAGhost};
use super::shared::TOO_MANY_BYTES;
use crate::ghost::limits::MAX_SHARED_BYTES;

/// What every code begins with. The digit of its version follows.
pub const CODE_PREFIX: &str = "mkGhost";
const VERSION: u8 = b'1';
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: u64 = DIGITS.len() as u64;
const LENGTH_DIGITS: usize = 4;
const BLOCK_BYTES: usize = 8;
const BLOCK_DIGITS: usize = 11;
const CUT_SHORT: FormatError = Damaged("its code is cut short");

pub(super) fn encode(file: &[u8]) -> String {
    let mut code = CODE_PREFIX.to_owned();
    code.push(VERSION.into());
    push_number(&mut code, file.len() as u64, LENGTH_DIGITS);
    for chunk in file.chunks(BLOCK_BYTES) {
        let mut block = [0; BLOCK_BYTES];
        block[..chunk.len()].copy_from_slice(chunk);
        push_number(&mut code, u64::from_be_bytes(block), BLOCK_DIGITS);
    }
    code
}

/// The file in the first whole code of `text`. A chat program may show a shortened link before it.
pub(super) fn decode(text: &[u8]) -> Result<Vec<u8>, FormatError> {
    let letters = letters_and_digits(text);
    let mut files = letters.split(CODE_PREFIX).skip(1).map(decode_one);
    let first = files.next().ok_or(NotAGhost)?;
    first.or_else(|error| files.find_map(Result::ok).ok_or(error))
}

/// Whether a code begins anywhere in `text`.
pub(super) fn is_in(text: &[u8]) -> bool {
    letters_and_digits(text).contains(CODE_PREFIX)
}

/// Skipping zero bytes also reads UTF-16. A link's escapes, such as `%0A`, are skipped whole.
fn letters_and_digits(mut text: &[u8]) -> String {
    let mut letters = String::new();
    loop {
        text = match text {
            [] => return letters,
            [b'%', high, low, rest @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                rest
            }
            [byte, rest @ ..] => {
                if byte.is_ascii_alphanumeric() {
                    letters.push((*byte).into());
                }
                rest
            }
        };
    }
}

/// `code` is what follows the prefix. The length tells where the code ends and other words begin.
fn decode_one(code: &str) -> Result<Vec<u8>, FormatError> {
    let rest = match code.as_bytes() {
        [VERSION, rest @ ..] => rest,
        [b'2'..=b'9', ..] => return Err(Newer),
        [] => return Err(CUT_SHORT),
        _ => return Err(NotAGhost),
    };
    let (length, rest) = rest.split_at_checked(LENGTH_DIGITS).ok_or(CUT_SHORT)?;
    let length = number(length)? as usize;
    if length > MAX_SHARED_BYTES {
        return Err(TOO_MANY_BYTES);
    }
    let digit_count = length.div_ceil(BLOCK_BYTES) * BLOCK_DIGITS;
    let digits = rest.get(..digit_count).ok_or(CUT_SHORT)?;
    let mut file = Vec::with_capacity(length + BLOCK_BYTES);
    for block in digits.chunks(BLOCK_DIGITS) {
        file.extend(number(block)?.to_be_bytes());
    }
    file.truncate(length);
    Ok(file)
}

/// Highest digit first.
fn push_number(code: &mut String, number: u64, digit_count: usize) {
    for place in (0..digit_count as u32).rev() {
        let digit = number / BASE.pow(place) % BASE;
        code.push(DIGITS[digit as usize].into());
    }
}

fn number(digits: &[u8]) -> Result<u64, FormatError> {
    let number = digits.iter().try_fold(0_u64, |number, digit| {
        let value = DIGITS.binary_search(digit).ok()?;
        number.checked_mul(BASE)?.checked_add(value as u64)
    });
    number.ok_or(Damaged("its code was changed"))
}
