//! A jointed figure to record, and the check that a ghost's parts keep to it in the world.

use crate::motions::kart;
use motionkit_core::ghost::parts::{LocalTransform, Part, PartBox, PartsReplay, PartsSample};
use motionkit_core::ghost::{Ghost, RecordSettings, Recorder};
use motionkit_core::Pose;
use nalgebra::{Matrix4, UnitQuaternion, Vector3};

pub const TOLERANCE: f32 = 0.03;
const BONE: f32 = 0.25;

pub struct Figure {
    pub parts: Vec<Part>,
    pub boxes: Vec<PartBox>,
}

pub struct FigureTick {
    pub time: f64,
    pub root: Pose,
    pub cut: bool,
    pub sample: PartsSample,
}

impl Figure {
    /// A hip with `limbs` chains of `joints` bones. The hip has one blend shape.
    pub fn new(limbs: usize, joints: usize) -> Self {
        let hip = Part {
            name: "Hip".into(),
            parent: 0,
            numbers: vec!["Smile".into()],
        };
        let mut parts = vec![Part::default(), hip];
        for bone in 0..limbs * joints {
            parts.push(Part {
                name: format!("Bone {bone}"),
                parent: if bone % joints == 0 { 1 } else { bone + 1 },
                numbers: Vec::new(),
            });
        }
        let bone = PartBox {
            min: Vector3::new(-0.05, 0.0, -0.05),
            max: Vector3::new(0.05, BONE, 0.05),
        };
        let boxes = vec![bone; parts.len()];
        Self { parts, boxes }
    }

    /// A clip that repeats every `TAU` of `phase`.
    pub fn posed(&self, phase: f32) -> PartsSample {
        let transform = |index: usize| {
            let wave = |shift: f32| (phase + shift * index as f32).sin();
            LocalTransform {
                position: Vector3::y() * BONE,
                rotation: UnitQuaternion::new(Vector3::new(wave(1.0), 0.3 * wave(2.3), 0.2) * 0.5),
                ..LocalTransform::default()
            }
        };
        let mut transforms: Vec<_> = (0..self.parts.len()).map(transform).collect();
        transforms[0] = LocalTransform::default();
        PartsSample {
            transforms,
            appearances: vec![Default::default(); self.parts.len()],
            numbers: vec![0.5 + 0.5 * phase.cos()],
        }
    }

    /// It rides round a circuit at 60 Hz.
    pub fn ticks(seconds: u32, mut sample: impl FnMut(f32) -> PartsSample) -> Vec<FigureTick> {
        let tick = |time: f64| FigureTick {
            time,
            root: kart(time as f32),
            cut: false,
            sample: sample(time as f32),
        };
        let times = (0..=seconds * 60).map(|tick| f64::from(tick) / 60.0);
        times.map(tick).collect()
    }

    pub fn recorder(&self, first: &FigureTick, tolerance: f32) -> Recorder {
        let mut recorder = Recorder::new(RecordSettings::default());
        recorder.push(first.time, first.root).unwrap();
        let parts = self.parts.clone();
        let begun = recorder.begin_parts(parts, &self.boxes, tolerance, first.time, &first.sample);
        begun.unwrap();
        recorder
    }

    /// The recording, after a trip through its bytes.
    pub fn record(&self, ticks: &[FigureTick], tolerance: f32) -> Ghost {
        let mut recorder = self.recorder(&ticks[0], tolerance);
        for tick in &ticks[1..] {
            recorder.push_parts(tick.time, &tick.sample).unwrap();
            if tick.cut {
                recorder.cut();
            }
            recorder.push(tick.time, tick.root).unwrap();
        }
        let recorded = recorder.finish("", "").unwrap();
        let read = Ghost::from_bytes(&recorded.to_bytes()).unwrap();
        assert!(read == recorded, "the file does not hold the recording");
        read
    }

    fn corners(&self, root: Pose, local: impl Fn(usize) -> LocalTransform) -> Vec<Vector3<f64>> {
        let (mut matrices, mut corners) = (Vec::<Matrix4<f64>>::new(), Vec::new());
        for (index, (part, bounds)) in self.parts.iter().zip(&self.boxes).enumerate() {
            let local = local(index);
            let own = Pose::from_parts(local.position.into(), local.rotation).to_homogeneous();
            let own = own.prepend_nonuniform_scaling(&local.scale).cast::<f64>();
            let above = matrices.get(part.parent).copied();
            let matrix = above.unwrap_or_else(|| root.to_homogeneous().cast()) * own;
            for corner in 0..8 {
                let side = |axis: usize, _| [bounds.min, bounds.max][corner >> axis & 1][axis];
                corners.push((matrix * Vector3::from_fn(side).cast::<f64>().push(1.0)).xyz());
            }
            matrices.push(matrix);
        }
        corners
    }

    #[track_caller]
    pub fn assert_within(&self, ghost: &Ghost, ticks: &[FigureTick], tolerance: f32) {
        self.assert_within_since(ghost, ticks[0].time, ticks, tolerance);
    }

    /// `start` is the time of the ghost's first tick.
    #[track_caller]
    pub fn assert_within_since(
        &self,
        ghost: &Ghost,
        start: f64,
        ticks: &[FigureTick],
        tolerance: f32,
    ) {
        let mut replay = replay_of(ghost);
        for tick in ticks {
            let time = tick.time - start;
            replay.seek(time);
            let shown = self.corners(ghost.pose_at(time), |part| replay.transform(part));
            let wanted = self.corners(tick.root, |part| tick.sample.transforms[part]);
            for (shown, wanted) in shown.iter().zip(wanted) {
                let error = (shown - wanted).norm();
                assert!(error <= f64::from(tolerance), "{error} m at {time} s");
            }
            for (shown, wanted) in replay.numbers().iter().zip(&tick.sample.numbers) {
                assert!((shown - wanted).abs() <= 0.0201, "{shown} at {time} s");
            }
            for (part, wanted) in tick.sample.appearances.iter().enumerate() {
                assert_eq!(replay.appearance(part), *wanted, "at {time} s");
            }
        }
    }
}

pub fn replay_of(ghost: &Ghost) -> PartsReplay {
    PartsReplay::new(ghost.moving_parts().expect("moving parts").clone())
}
