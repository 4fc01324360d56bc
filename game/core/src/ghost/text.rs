//! Text that came from a file, made safe to show.

use super::limits::MAX_TEXT_BYTES;
use const_fnv1a_hash::fnv1a_hash_str_64;

/// `text` without the characters that steer a terminal or reorder a line: control characters and
/// direction overrides are dropped, and line breaks and tabs become spaces.
pub fn plain_text(text: &str) -> String {
    text.chars()
        .filter_map(|letter| match letter {
            '\t' | '\n' | '\u{2028}' | '\u{2029}' => Some(' '),
            '\u{061c}' | '\u{200e}' | '\u{200f}' => None,
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
            '\u{feff}' | '\u{fffe}' | '\u{ffff}' => None,
            _ => (!letter.is_control()).then_some(letter),
        })
        .collect()
}

/// A track id or name as it is stored: plain, and within the limit. Overlong text ends in a hash
/// of the whole, so that two ids that differ only near the end stay different.
pub(crate) fn label(text: &str) -> String {
    let mut text = plain_text(text);
    if text.len() > MAX_TEXT_BYTES {
        let ending = format!("~{:016x}", fnv1a_hash_str_64(&text));
        let room = MAX_TEXT_BYTES - ending.len();
        let whole_letters = (0..=room).rfind(|&end| text.is_char_boundary(end));
        text.truncate(whole_letters.unwrap_or(0));
        text.push_str(&ending);
    }
    text
}
