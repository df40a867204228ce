// Decides when clients are sent a view: soon after any news, and now and then to keep the counters moving.

/** News is shown at most this often. */
const NEWS_MS = 12;
/** With no news, the counters are brought up to date this often: slowly, or for those who watch closely. */
const [COUNTERS_MS, CLOSE_COUNTERS_MS] = [500, 100];

export class ViewTimer {
  /** Set it when something other than the picture has changed. */
  hasNews = true;
  private shown = { time: 0, newsTime: 0, frames: 0, cycle: 0 };

  /** After the answer `now`, a view must be sent. `soon` means that there is news that must wait a moment. */
  due({ frames, cycle }: { frames: number; cycle: number }, isWatchedClosely: boolean): 'now' | 'soon' | 'no' {
    const { shown } = this;
    const time = performance.now();
    const hasNews = this.hasNews || frames !== shown.frames;
    if (hasNews && time - shown.newsTime < NEWS_MS) return 'soon';
    const countersMs = isWatchedClosely ? CLOSE_COUNTERS_MS : COUNTERS_MS;
    if (!hasNews && (cycle === shown.cycle || time - shown.time < countersMs)) return 'no';
    this.hasNews = false;
    this.shown = { time, newsTime: hasNews ? time : shown.newsTime, frames, cycle };
    return 'now';
  }
}
