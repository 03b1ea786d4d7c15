function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Published English lists also hold words such as "bill", "system" and "research", which name subjects. */
export const ENGLISH_STOP_WORDS = wordSet(`
  able about above according accordingly across actually after afterwards again against ago ain all almost alone
  along already also although always am among amongst an and another any anybody anyhow anymore anyone anything
  anyway anywhere apparently are aren around as aside at away back be became because become becomes becoming been
  before behind being below beside besides best better between beyond both but by came can cannot cant certain
  certainly come comes coming could couldn currently definitely despite did didn didnt do does doesn doesnt doing don
  done dont down during each eg eight either else elsewhere enough especially et etc even ever every everybody
  everyone everything everywhere exactly except far few first five following follows for former formerly forth four
  from further furthermore gave get gets getting give given gives giving go goes going gone good got gotten had hadn
  has hasn have haven having he hence her here hers herself him himself his how however ie if im in indeed inside
  instead into is isn it its itself ive just keep keeps kept knew know known knows last later latter least less let
  lets like likely little ll look looked looking looks lot lots made mainly make makes making many may maybe me
  meanwhile merely might mine more moreover most mostly much must my myself namely near nearly need needed needs
  neither never nevertheless next nine no nobody none nor not nothing now nowhere obviously of off often oh ok okay
  on once one ones only onto or other others otherwise ought our ours ourselves out outside over overall own
  particular particularly per perhaps possible possibly pretty probably put quite rather re really regarding
  respectively said same saw say saying says second see seem seemed seems seen seven several shall she should
  shouldn simply since six so some somebody somehow someone something sometimes somewhat somewhere soon still such
  sure take taken takes taking tell ten than that thats the their theirs them themselves then there thereafter
  thereby therefore these they thing things think thinking thinks third this those though thought three through
  throughout thus to together told too took toward towards tried tries try trying twice two under unless until up
  upon us use used uses using usually various ve very via vs want wanted wants was wasn way ways we well went were
  weren what whatever when whenever where whereas wherever whether which while whilst who whoever whole whom whose
  why will with within without won would wouldn yeah yes yet you your yours yourself yourselves
`);

/** Courtesies, dates, and what mail programs leave behind. */
export const MAIL_STOP_WORDS = wordSet(`
  hi hello hey dear thanks thank thx regards cheers sincerely please pls fyi asap sorry appreciate appreciated hope
  kind kindly greetings btw imho mr mrs ms dr
  mail mails email emails mailto message messages subject sent send sending forwarded forward fw fwd cc bcc reply
  wrote writes attached attachment attachments unsubscribe subscribe click http https www com html htm href nbsp
  url gif jpg jpeg png doc docx xls xlsx ppt pdf txt fax tel phone ext
  today tomorrow yesterday tonight morning afternoon pm est edt cst cdt pst pdt gmt utc
  monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat
  january february march april june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec
`);

/** The drafting words of patents. */
export const PATENT_STOP_WORDS = wordSet(`
  abstract adapted apparatus apparatuses arranged aspect aspects characterised characterized claim claimed claims
  comprise comprised comprises comprising configured consist consisting consists corresponding described disclose
  disclosed discloses disclosure embodiment embodiments example exemplary fig figs figure hereby herein hereof
  include included includes including invention inventions means method methods optionally plurality predetermined
  preferably preferred present provide provided provides providing relate relates relating respective substantially
  suitable therebetween therefor therefrom therein thereof thereon therethrough thereto therewith whereby wherein
`);
