/// When a batch draws its sprites, and in what order. Ties keep the order of the calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SpriteSortMode {
    /// At `end`, in call order.
    #[default]
    Deferred,
    /// During each call, under the device's state at that moment.
    Immediate,
    /// At `end`, grouped by texture in order of first use.
    Texture,
    /// At `end`, largest depth first, so that the smallest ends on top.
    BackToFront,
    /// At `end`, smallest depth first, so that the largest ends on top.
    FrontToBack,
}

impl SpriteSortMode {
    /// Every mode, in XNA's order.
    pub const ALL: [Self; 5] = [
        Self::Deferred,
        Self::Immediate,
        Self::Texture,
        Self::BackToFront,
        Self::FrontToBack,
    ];

    /// A number that ascends in paint order, for the modes that sort.
    #[inline]
    pub(crate) fn key(self, texture: u32, depth: f32) -> Option<u32> {
        // Adding zero makes -0 and 0 one depth.
        let bits = (depth + 0.0).to_bits();
        let ascending = bits ^ (((bits as i32) >> 31) as u32 | 1 << 31);
        match self {
            Self::Deferred | Self::Immediate => None,
            Self::Texture => Some(texture),
            Self::BackToFront => Some(!ascending),
            Self::FrontToBack => Some(ascending),
        }
    }
}

/// A sprite's sort key and its place in call order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortEntry {
    pub(crate) key: u32,
    pub(crate) index: u32,
}

/// Sorts entries that are in call order: stably, in linear time, and in the caller's memory, which
/// the standard stable sort does not offer.
pub(crate) fn sort(entries: &mut Vec<SortEntry>, scratch: &mut Vec<SortEntry>) {
    const WORTH_COUNTING: usize = 128;
    if entries.len() < WORTH_COUNTING {
        return entries.sort_unstable();
    }
    let mut counts = [[0_u32; 256]; 4];
    for entry in entries.iter() {
        for (counts, digit) in counts.iter_mut().zip(entry.key.to_le_bytes()) {
            counts[usize::from(digit)] += 1;
        }
    }
    scratch.resize(entries.len(), SortEntry::default());
    for (place, counts) in counts.iter_mut().enumerate() {
        if counts.contains(&(entries.len() as u32)) {
            continue;
        }
        let mut start = 0;
        for count in counts.iter_mut() {
            start += std::mem::replace(count, start);
        }
        for entry in entries.iter() {
            let next = &mut counts[usize::from((entry.key >> (8 * place)) as u8)];
            scratch[*next as usize] = *entry;
            *next += 1;
        }
        std::mem::swap(entries, scratch);
    }
}
