//! The columns: cna's renderers, and the peers that each is held against.

use cna_web_bench::{Row, Variant};

/// `bench.js` knows each by its name.
pub(crate) const RIVALS: [(&str, &[&str]); 3] = [
    ("software", &["pixi-canvas", "pixi-webgl", "pixi-particles"]),
    ("canvas", &["baseline-canvas", "pixi-canvas"]),
    ("htmldom", &["baseline-dom", "pixi-canvas"]),
];

/// These renderers, and then their peers.
pub(crate) fn beside(backends: &[String]) -> Vec<&'static str> {
    let chosen = RIVALS
        .iter()
        .filter(|(ours, _)| backends.iter().any(|name| name == ours));
    let mut routes: Vec<_> = chosen.clone().map(|(ours, _)| *ours).collect();
    for peer in chosen.flat_map(|(_, peers)| *peers) {
        if !routes.contains(peer) {
            routes.push(peer);
        }
    }
    routes
}

/// Peers have no batches, so for them the rows that only vary those would repeat `plain`.
pub(crate) fn draws(route: &str, row: &Row) -> bool {
    !matches!(row.variant, Variant::BatchEach | Variant::Immediate)
        || RIVALS.iter().any(|(ours, _)| *ours == route)
}
