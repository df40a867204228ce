// The page's four parts, and the keys of any row of tabs.

import { byId } from './dom.ts';
import { Setting } from './setting.ts';

export const TABS = ['play', 'look', 'change', 'compare'] as const;
export type Tab = (typeof TABS)[number];

export const currentTab = new Setting<Tab>('play');

export function mountTabs(): void {
  for (const tab of TABS) {
    byId(`tab-${tab}`).onclick = () => {
      currentTab.value = tab;
    };
  }
  currentTab.follow((current) => {
    document.body.dataset.tab = current;
    for (const tab of TABS) {
      markSelected(byId(`tab-${tab}`), tab === current);
      if (tab !== 'play') byId(tab).hidden = tab !== current;
    }
  });
  moveByArrows(byId('tabs'));
}

/** Only the selected tab is a stop for the Tab key. */
export function markSelected(tab: HTMLElement, isSelected: boolean): void {
  tab.ariaSelected = String(isSelected);
  tab.tabIndex = isSelected ? 0 : -1;
}

export function moveByArrows(tabList: HTMLElement): void {
  tabList.onkeydown = ({ key, target }) => {
    const tabs = [...tabList.querySelectorAll('button')].filter((tab) => tab.offsetParent);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabs.at((tabs.indexOf(target as HTMLButtonElement) + step) % tabs.length);
    next?.focus();
    next?.click();
  };
}
