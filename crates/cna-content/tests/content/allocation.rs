use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use cna_content::built_in_font;
use cna_core::{
    BatchOptions, Color, GraphicsDevice, NineSlice, RectangleF, Result, SpriteBatch,
    SpriteSortMode, TextAlign, TextLayout,
};
use cna_software::SoftwareRenderer;

use crate::exercise::content_with;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn text_shapes_and_clips_allocate_nothing_once_warm() -> Result<()> {
    let device = GraphicsDevice::new(SoftwareRenderer::new(), 64, 64)?;
    let fonts = [built_in_font(), content_with([]).font_at("boxes", 10.0)?];
    let (text, layout) = (
        "AV AVA жA\n".repeat(1000),
        TextLayout::new().wrap(40.0).align(TextAlign::Center).snap(),
    );
    let frame = |sort| {
        let mut batch = SpriteBatch::begin_with(&device, BatchOptions::new().sort(sort))?;
        for font in &fonts {
            batch.push_clip(font.ink_bounds(&text, layout)?);
            batch.draw_string(font, &text, font.measure_string("A")?)?;
            batch.draw_text(font, &text, layout, (0.0, 0.0))?;
            batch.draw_circle((30.0, 30.0), 20.0, 2.0, Color::RED);
            batch.draw_nine_slice(
                &fonts[0].pages()[0],
                NineSlice::uniform(4),
                RectangleF::new(0.0, 0.0, 30.0, 30.0),
            );
            batch.pop_clip();
        }
        batch.end()?;
        device.present()
    };
    for sort in SpriteSortMode::ALL {
        frame(sort)?;
        frame(sort)?;
        let before = ALLOCATIONS.get();
        frame(sort)?;
        assert_eq!(ALLOCATIONS.get(), before, "{sort:?}");
    }
    Ok(())
}
