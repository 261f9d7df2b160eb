export { EXPORT_FORMATS, exportResults, type ExportFormat, type ExportOptions } from './export-results.js';
