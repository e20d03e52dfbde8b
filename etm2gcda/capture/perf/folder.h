/* The folders that "perf record --kcore" and "--threads" write.  The file
   "data" in such a folder is an ordinary perf.data.  */

#ifndef ETM2GCDA_CAPTURE_PERF_FOLDER_H
#define ETM2GCDA_CAPTURE_PERF_FOLDER_H

/* If PATH is a folder with a file "data", return that file's path, which the
   caller frees.  Else return NULL.  */
char *perf_folder_data (const char *path);

/* If DATA_PATH is the file "data" of a folder that also has the file NAME,
   return the path of NAME there, which the caller frees.  Else return
   NULL.  */
char *perf_folder_sibling (const char *data_path, const char *name);

#endif
