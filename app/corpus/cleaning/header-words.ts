// How Outlook, Notes, Gmail, Apple Mail and Thunderbird introduce an earlier message, language by language.

/** Patterns, separated by bars or line ends. */
function anyOf(patterns: string): string {
  return patterns.replace(/\n\s*/g, '|');
}

export const FIELDS = {
  from: anyOf(`from|von|de|de la|expéditeur|da|mittente|van|från|fra|frá|od|nadawca|lähettäjä|feladó|kimden|gönderen
    dari|từ|от|от кого|від|από|מאת|من|จาก|发件人|寄件者|寄件人|差出人|送信者|보낸 ?사람`),
  to: anyOf(`to|an|à|a|para|per a|pour|destinataire|aan|till|til|do|adresat|komu|vastaanottaja|címzett|kime|către
    kepada|đến|tới|кому|до|προς|אל|إلى|ถึง|收件人|收件者|宛先|받는 ?사람`),
  copy: anyOf(`cc|bcc|cci|cco|ccn|kopie|blindkopie|copie(?: à)?|copia|kopia|kopi|kopio|kópia|dw|udw|másolat|bilgi
    копия|копія|κοιν\\.?|עותק|نسخة|สำเนา|抄送|密送|副本|참조`),
  sent: anyOf(`sent|gesendet(?: am)?|envoyé(?: le)?|enviado(?: el)?|enviad[ao]s?(?: em)?|enviat|inviato|verzonden
    verstuurd|skickat|sendt|wysłan[oe]|odesláno|odoslané|poslano|lähetetty|elküldve|küldve|gönderildi|gönderilen
    trimis|dikirim|terkirim|đã gửi|отправлено|надіслано|изпратено|στάλθηκε|נשלח|تم الإرسال|تاريخ الإرسال|ส่ง|发送时间
    寄件日期|傳送時間|送信日時|보낸 ?날짜`),
  date: anyOf(`date|datum|dátum|dato|fecha|data|päivämäärä|päiväys|tarih|tanggal|ngày|дата|ημερομηνία|תאריך|التاريخ
    วันที่|日期|时间|日付|日時|날짜`),
  subject:
    anyOf(`subject|subj|betreff|thema|objet|sujet|asunto|assunto|assumpte|oggetto|onderwerp|betreft|ämne|emne
    efni|temat|předmět|predmet|zadeva|aihe|tárgy|konu|subiect|subjek|perihal|chủ đề|тема|относно|θέμα|נושא|الموضوع
    เรื่อง|主题|主旨|主題|件名|제목`),
  technical:
    anyOf(`received|return-path|message-id|in-reply-to|references|mime-version|content-[a-z-]+|x-[\\w-]+
    delivered-to|list-[a-z]+`),
  other: anyOf(`sent by|sender|reply-to|importance|priority|sensitivity|attachments|organization|user-agent
    gesendet von|antwort an|wichtigkeit|priorität|anlagen?|envoyé par|répondre à|pièces? jointes?|responder a
    importancia|datos adjuntos|prioridade|anexos|rispondi a|priorità|allegati|antwoord aan|urgentie|bijlagen?
    prioritet|bilagor|ważność|важность|вложения|重要性|重要度|附件`),
};

/** Between rules, as in `-----Original Message-----`. */
const RULED = anyOf(`original (?:message|appointment)|forwarded (?:by|message)|(?:begin|end)(?: of)? forwarded
  inline attachment|reply separator|ursprüngliche[r]? (?:nachricht|termin)|original-?nachricht
  weitergeleitet(?:e nachricht| von)|(?:message|e-?mail) (?:d['’]origine|original|transféré)|(?:transféré|réacheminé) par
  mensaje (?:original|reenviado)|remitido por|mensagem (?:original|encaminhada|reencaminhada)|missatge original
  messaggio (?:originale|inoltrato)|inoltrato da|(?:oorspronkelijk|origineel|doorgestuurd) bericht|doorgestuurd door
  (?:ursprungligt |vidarebefordrat |original)meddelande|(?:oprindelig|videresendt) (?:meddelelse|besked)
  (?:opprinnelig|videresendt) melding|(?:alkuperäinen|välitetty) viesti|oryginalna wiadomość|wiadomość (?:oryginalna|przekazana)
  (?:původní|přeposlaná) (?:zpráva|e-mail)|(?:eredeti|továbbított) üzenet|(?:özgün|orijinal) [iİ]leti|mesaj original
  (?:исходное|пересылаемое|перенаправленное) сообщение|αρχικό μήνυμα|原始邮件|原始郵件|转发的?邮件|元のメッセージ|転送メッセージ|원본 메[시일]`);
/** Apple Mail's, before a colon. */
const ANNOUNCED = anyOf(`begin forwarded message|anfang der weitergeleiteten (?:nachricht|e-mail)
  début du message (?:transféré|réexpédié)|inicio del mensaje reenviado|início da mensagem (?:re)?encaminhada
  inizio messaggio inoltrato|begin doorgestuurd bericht|vidarebefordrat (?:brev|mejl)|start på videresendt besked
  videresendt melding|początek przekazywanej wiadomości|начало переадресованного сообщения`);
export const SEPARATOR = new RegExp(`[-_=]{2,80} ?(?:${RULED})|(?:${ANNOUNCED})\\s?:`, 'iy');

const WROTE =
  anyOf(`wrote|writes|said|(?:schrieb|schreef|skrev|kirjoitti|napsal|napisał|írta).{0,80}|geschrieben
  geschreven|écrit|escribió|escreveu|va escriure|ha scritto|pisze|a scris|yazdı|menulis|đã viết|написа[лв]\\S{0,3}|пишет
  έγραψε|写道|寫道|書きました|のメール|작성`);
export const ATTRIBUTION = new RegExp(`(?:${WROTE})\\s?[:：]$`, 'i');
export const ATTRIBUTION_START =
  /^(?:on|am|le|el|em|il|op|den|at|w dniu|dnia|dne|în|pada|vào|στις) .{0,24}\d/i;
