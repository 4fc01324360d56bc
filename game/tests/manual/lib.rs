//! Compiles the manual's examples as tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/camera-movement.md")]
#[doc = include_str!("../../../docs/camera-zone.md")]
#[doc = include_str!("../../../docs/from-code.md")]
#[doc = include_str!("../../../docs/ghost-format.md")]
#[doc = include_str!("../../../docs/ghost-move.md")]
#[doc = include_str!("../../../docs/moving-platform.md")]
#[doc = include_str!("../../../docs/pausing.md")]
#[doc = include_str!("../../../docs/player-controller.md")]
#[doc = include_str!("../../../docs/shipping.md")]
#[doc = include_str!("../../../docs/trigger.md")]
struct Manual;
