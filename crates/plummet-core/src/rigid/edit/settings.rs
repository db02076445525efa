//! Changing the world's settings.

use crate::math::Vec3;
use crate::rigid::clock::Clock;
use crate::rigid::tolerance::MAX_SUBSTEPS;
use crate::rigid::{Space, State};
use crate::{Result, check};

impl<S: Space> State<S> {
    pub fn set_gravity(&mut self, gravity: Vec3) -> Result<()> {
        if std::mem::replace(&mut self.settings.gravity, check::vector("gravity", gravity, 1e6)?) != gravity {
            self.wake_all();
        }
        Ok(())
    }

    pub fn set_drag(&mut self, drag: f32) -> Result<()> {
        self.settings.drag = check::within("drag", drag, 0.0, 1e9)?;
        Ok(())
    }

    pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
        let restitution = check::within("restitution", restitution, 0.0, 1.0)?;
        if std::mem::replace(&mut self.settings.restitution, restitution) != restitution {
            self.pairs.all.iter_mut().for_each(|pair| pair.stale = true);
        }
        Ok(())
    }

    pub fn set_substeps(&mut self, substeps: Option<u32>) -> Result<()> {
        if let Some(count) = substeps.filter(|count| !(1..=MAX_SUBSTEPS).contains(count)) {
            return Err(check::invalid(format!("the substep count is {count}, but must be from 1 to {MAX_SUBSTEPS}")));
        }
        self.settings.substeps = substeps;
        Ok(())
    }

    pub fn set_sleeping(&mut self, sleeping: bool) {
        if std::mem::replace(&mut self.settings.sleeping, sleeping) && !sleeping {
            self.wake_all();
        }
    }

    pub fn set_fixed_step(&mut self, dt: f32) -> Result<()> {
        self.clock.fixed_step = Clock::check_step(dt)?;
        Ok(())
    }

    pub fn set_max_steps(&mut self, steps: u32) -> Result<()> {
        if !(1..=10_000).contains(&steps) {
            return Err(check::invalid(format!("the most steps in a call is {steps}, but must be from 1 to 10000")));
        }
        self.clock.max_steps = steps;
        Ok(())
    }
}
