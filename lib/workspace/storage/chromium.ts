/** No other browser has this property. */
export const inChromium = (): boolean => typeof navigator === 'object' && 'userAgentData' in navigator;
