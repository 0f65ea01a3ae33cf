/// Each word once, in order of first appearance.
pub fn distinct_words(text: &str) -> Vec<&str> {
    let mut distinct = Vec::new();
    for word in text.split_whitespace() {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    distinct
}

pub fn longest_word(text: &str) -> Option<&str> {
    text.split_whitespace().max_by_key(|word| word.len())
}
