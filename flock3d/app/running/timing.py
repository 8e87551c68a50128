"""Moving averages of what a step costs."""

from flock3d.engine.environment import thread_count

SMOOTHING = 0.15  # the weight of the newest value in a moving average
MAX_SINGLE_CORE_LOAD = 0.7  # of real time; steps that need less leave the other cores to the renderer


def smoothed(average: float, value: float) -> float:
    """Update an exponential moving average."""
    return average + SMOOTHING * (value - average)


class StepCost:
    def __init__(self) -> None:
        self.wall_seconds = 0.0
        self.cpu_seconds = 0.0  # summed over the cores

    def update(self, wall_seconds: float, cpu_seconds: float) -> None:
        # Follow a large change at once: the first step includes the compile, and the flock's size can jump.
        is_similar = wall_seconds / 2 < self.wall_seconds < 2 * wall_seconds
        self.wall_seconds = smoothed(self.wall_seconds, wall_seconds) if is_similar else wall_seconds
        # Always average the CPU time, since a thread's clock ticks only every 15.6 ms on Windows.
        self.cpu_seconds = min(smoothed(self.cpu_seconds, cpu_seconds), self.wall_seconds * thread_count())

    def fits_one_core(self, dt: float, playback_speed: float) -> bool:
        return max(self.cpu_seconds, self.wall_seconds) * playback_speed < MAX_SINGLE_CORE_LOAD * dt
