/** The project hides an open sample's own predictions. While it is judged, this hides those of related documents too. */
export const predictionMask = $state({ on: false });
