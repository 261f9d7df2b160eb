/** The question's own code failed while a submission was marked. That is never the student's zero. */
export class QuestionFault extends Error {}
