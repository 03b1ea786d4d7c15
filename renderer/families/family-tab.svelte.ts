/** The document that the reader is to show on the tab of its family. */
export const familyTab = $state<{ sought?: number }>({});
