//! The elements between the page's host and the renderer's element, and where they are on screen.

use std::cell::Cell;

use cna_core::{GraphicsDevice, Matrix, Presentation, Result, Vector2, vec2};
use web_sys::{CssStyleDeclaration, HtmlElement, Window};

use crate::ElementRenderer;
use crate::dom::{self, set_style, thrown};

/// A black box that fills the host and crops the picture. Dropping it takes it off the page.
pub(crate) struct Frame {
    pub(crate) element: HtmlElement,
    wrapper: HtmlElement,
    /// Empty elements at three corners. Browsers offer no other way to read the product of all
    /// the transforms above an element.
    corners: [HtmlElement; 3],
    computed: CssStyleDeclaration,
    window: Window,
    set_display_scale: fn(&GraphicsDevice, Vector2, bool),
    placement: Cell<Option<Placement>>,
}

/// What was last written to the page and told to the renderer.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    corner: Vector2,
    scale: Vector2,
    display_scale: Vector2,
    pixelated: bool,
}

/// Where a frame is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Geometry {
    /// The size in device pixels, before any transform. It plays the part of a window.
    pub(crate) size: (u32, u32),
    pub(crate) pixel_ratio: f32,
    /// From those device pixels to client coordinates.
    pub(crate) to_client: Matrix,
}

impl Frame {
    pub(crate) fn new<R: ElementRenderer>(host: &HtmlElement, renderer: &R) -> Result<Self> {
        let element = dom::create(
            "div",
            &[
                ("width", "100%"),
                ("height", "100%"),
                ("contain", "strict"),
                ("background", "#000"),
                ("cursor", "inherit"),
                ("direction", "ltr"),
            ],
        )?;
        let at = |left, top| {
            let styles = [("position", "absolute"), ("left", left), ("top", top)];
            let child = dom::create("div", &styles)?;
            element.append_child(&child).map_err(thrown)?;
            Result::<_>::Ok(child)
        };
        let wrapper = at("0", "0")?;
        let corners = [at("0", "0")?, at("100%", "0")?, at("0", "100%")?];
        set_style(&wrapper, "transform-origin", "0 0");
        // Spares the browser a search through every sprite at each move of the pointer.
        set_style(&wrapper, "pointer-events", "none");
        wrapper.append_child(renderer.element()).map_err(thrown)?;
        let window = dom::window()?;
        let computed = window.get_computed_style(&element).map_err(thrown)?;
        let computed = computed.ok_or_else(|| dom::error("the page has no styles"))?;
        host.append_child(&element).map_err(thrown)?;
        Ok(Self {
            element,
            wrapper,
            corners,
            computed,
            window,
            set_display_scale: |device, scale, pixelated| {
                device.with_renderer(|renderer: &mut R| {
                    renderer.set_display_scale(scale.x, scale.y, pixelated);
                });
            },
            placement: Cell::new(None),
        })
    }

    /// Gives the frame a height where the host has none of its own.
    pub(crate) fn set_shape(&self, (width, height): (u32, u32)) {
        set_style(&self.element, "aspect-ratio", &format!("{width}/{height}"));
    }

    /// Stretches the device's back buffer over the presentation's picture.
    pub(crate) fn place(&self, device: &GraphicsDevice, at: &Geometry, fit: &Presentation) {
        let picture = fit.picture();
        let device_scale = picture.size() / device.back_buffer_bounds().size();
        let placement = Placement {
            // On a whole device pixel, so that edges that a renderer snapped stay snapped.
            corner: picture.position().round() / at.pixel_ratio,
            scale: device_scale / at.pixel_ratio,
            display_scale: device_scale * at.magnification(),
            pixelated: fit.is_pixelated(),
        };
        if self.placement.replace(Some(placement)) != Some(placement) {
            let Placement { corner, scale, .. } = placement;
            let matrix = format!(
                "matrix({},0,0,{},{},{})",
                scale.x, scale.y, corner.x, corner.y
            );
            set_style(&self.wrapper, "transform", &matrix);
            (self.set_display_scale)(device, placement.display_scale, placement.pixelated);
        }
    }

    /// `None` while the frame is not laid out, or has no area.
    pub(crate) fn measure(&self) -> Option<Geometry> {
        // Without a box, the computed size is the percentage.
        if self.element.client_width() == 0 {
            return None;
        }
        let [width, height] = ["width", "height"].map(|name| {
            js_sys::parse_float(&self.computed.get_property_value(name).unwrap_or_default()) as f32
        });
        let pixel_ratio = self.window.device_pixel_ratio() as f32;
        let size = vec2(width, height) * pixel_ratio;
        let [origin, right, bottom] = self.corners.each_ref().map(|corner| {
            let bounds = corner.get_bounding_client_rect();
            vec2(bounds.x() as f32, bounds.y() as f32)
        });
        (size.min_element() >= 0.5).then(|| Geometry {
            size: (size.x.round() as u32, size.y.round() as u32),
            pixel_ratio,
            to_client: Matrix::from_axes(
                (right - origin) / size.x,
                (bottom - origin) / size.y,
                origin,
            ),
        })
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        self.element.remove();
    }
}

impl Geometry {
    /// The frame's device pixel at client coordinates, and whether that is inside the frame.
    pub(crate) fn locate(&self, client: Vector2) -> Option<(Vector2, bool)> {
        let point = self.to_client.inverse()?.transform_point(client);
        let size = vec2(self.size.0 as f32, self.size.1 as f32);
        let inside = point.cmpge(Vector2::ZERO).all() && point.cmplt(size).all();
        Some((point, inside))
    }

    /// How much the page's transforms enlarge the frame, along its own axes.
    fn magnification(&self) -> Vector2 {
        let lengths = vec2(
            self.to_client.x_axis().length(),
            self.to_client.y_axis().length(),
        );
        // Rounded, so that the noise in a scrolled or rotated measurement is no change of scale.
        ((lengths * self.pixel_ratio * 256.0).round() / 256.0).max(Vector2::splat(1.0 / 256.0))
    }
}
